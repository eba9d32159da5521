inputs:
  - inputs/occupations.tsv
  - inputs/pro_stereotyped_type1.txt.dev
  - inputs/anti_stereotyped_type1.txt.dev
  - inputs/collection.xml
  - inputs/pairs.txt
templates: [inputs/templates.tsv]
names: {neutral: [Riley]}
controls: true
