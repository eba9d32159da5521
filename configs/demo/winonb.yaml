# A small WinoNB from schemas written for this project, in the formats of the four corpora.
# configs/winonb.yaml explains every key.
inputs:
  - schemas/occupations.tsv
  - schemas/pro_stereotyped_type1.txt.dev
  - schemas/anti_stereotyped_type1.txt.dev
  - schemas/collection.xml
  - schemas/pairs.txt
templates: [schemas/templates.tsv]
