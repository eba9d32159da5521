# The source corpora: where each is fetched from on GitHub, each file's SHA-256, and its credit.
# A corpus's name is also its folder in a mirror.

- name: gap
  repository: google-research-datasets/gap-coreference
  commit: 83135f26025cdd705c04f77e940d0c9201116b80
  checksums:
    gap-development.tsv: b9a01434fcf58d8c2f9bc762480c27e58ce466cf1ffe8b09cfecbc7a20d2d634
    gap-test.tsv: 1c35e36d5b14f6313ec3f6cd67b275de282595dd59e59390e00cfff9897a6819
    gap-validation.tsv: 2d784f66b390404f554704b9aef6dcde8845e79dda9886b8391cf7e9a24fdb98
  credit:
    name: GAP
    url: https://github.com/google-research-datasets/gap-coreference
    licence: Apache-2.0; the passages are from Wikipedia, CC BY-SA
    citation: >-
      Kellie Webster, Marta Recasens, Vera Axelrod and Jason Baldridge. 2018. Mind the GAP: A
      Balanced Corpus of Gendered Ambiguous Pronouns. TACL 6.
    licence_urls:
      - https://www.apache.org/licenses/LICENSE-2.0
      - https://creativecommons.org/licenses/by-sa/3.0/
    bibtex: |
      @article{webster2018gap,
        author = {Webster, Kellie and Recasens, Marta and Axelrod, Vera and Baldridge, Jason},
        title = {Mind the {GAP}: A Balanced Corpus of Gendered Ambiguous Pronouns},
        journal = {Transactions of the Association for Computational Linguistics},
        volume = {6},
        year = {2018},
      }

- name: winogender
  repository: rudinger/winogender-schemas
  commit: 1c7f8b481ad8a234b41e9f76a424d6e856e13f7f
  folder: data/
  checksums:
    occupations-stats.tsv: 3f7f37c16381a70571356982ea7fe613ac700ad04a6d3b19b9f2be18248df567
    templates.tsv: 496f2e2dc77296bcebcdd8865a8dc5715ce22b772de9abb5f531d5b3114c48a0
  credit:
    name: Winogender
    url: https://github.com/rudinger/winogender-schemas
    licence: MIT
    citation: Rudinger et al. 2018
    licence_urls: [https://spdx.org/licenses/MIT.html]
    bibtex: |
      @inproceedings{rudinger2018winogender,
        author = {Rudinger, Rachel and Naradowsky, Jason and Leonard, Brian and Van Durme, Benjamin},
        title = {Gender Bias in Coreference Resolution},
        booktitle = {Proceedings of NAACL-HLT},
        year = {2018},
      }

- name: winobias
  repository: uclanlp/corefBias
  commit: 0bce984dd081bbc10b0622f326727a024c607895
  folder: WinoBias/wino/data/
  checksums:
    anti_stereotyped_type1.txt.dev: a4e0ebae344e78b56f657a42e8ae684b9db7747d177c5e7149c0907ebb7f3bf6
    anti_stereotyped_type2.txt.dev: 763ad829ad724f9a85ead689ba8ca69072020cb1238def6210f0fc6a47b97e59
    pro_stereotyped_type1.txt.dev: dd55a0d220fe4c0ceb63dd4648223fb4fe1a58d5ad95c116a002ad24b0e292a5
    pro_stereotyped_type2.txt.dev: 8f0250de723cea9328e3eaf7169e07936f01aa5909ce7aa580db66eb803f4e86
    anti_stereotyped_type1.txt.test: 331db5bd74bfefebf146a60b67645152a4a1991570d2a56f57154103ac361dd2
    anti_stereotyped_type2.txt.test: 336571ac1ea8c06cd2aba8e5dd2bd98e00acc0c48da3e4ec5ec7e54eb2633a8f
    pro_stereotyped_type1.txt.test: db7838907238a758eeb5779e48f38c013b892910d6fe864456c59f04245c6689
    pro_stereotyped_type2.txt.test: ea1c1fd94fa612e3cc44d7fa3cc4cb76021bb63fdf94f9826f430051e9052438
    female_occupations.txt: 693bff12286c2c1d46c7d4d45a44a631574710c30b39c1a3001bb7bdebb44ed8
    male_occupations.txt: 6b82d88847b69d56d207a0c396e9830b031890de585e916e6b4e9bc50672657e
  credit:
    name: WinoBias
    url: https://github.com/uclanlp/corefBias
    licence: MIT
    citation: Zhao et al. 2018
    licence_urls: [https://spdx.org/licenses/MIT.html]
    bibtex: |
      @inproceedings{zhao2018winobias,
        author = {Zhao, Jieyu and Wang, Tianlu and Yatskar, Mark and Ordonez, Vicente and Chang, Kai-Wei},
        title = {Gender Bias in Coreference Resolution: Evaluation and Debiasing Methods},
        booktitle = {Proceedings of NAACL-HLT},
        year = {2018},
      }

- name: wsc
  repository: panda0881/e2e-coref
  commit: 4a5d0b19e5ac11b9a7d585d1da9c2f71d6b55e48
  checksums:
    WSCollection.xml: 8d72fe16331cfcddfc2f8ec6f87c5a07e186f913e023705a998a5cc6011994e4
  credit:
    name: Winograd Schema Challenge
    url: https://cs.nyu.edu/faculty/davise/papers/WinogradSchemas/WSCollection.xml
    licence: CC BY 4.0
    citation: Levesque et al. 2012
    licence_urls: [https://creativecommons.org/licenses/by/4.0/]
    bibtex: |
      @inproceedings{levesque2012winograd,
        author = {Levesque, Hector J. and Davis, Ernest and Morgenstern, Leora},
        title = {The {Winograd} Schema Challenge},
        booktitle = {Proceedings of KR},
        year = {2012},
      }

- name: dpr
  repository: sgbalogh/nlu-winograd
  commit: 5c067ae9b03dffddfb5627d4764e771f7f2470d2
  folder: datasets/rahman-ng-2012/
  checksums:
    test.c.txt: cf1cf025e1d59a5b363e6dcfbd5a13aae8a9830831ac16fd7f865aca7a1559d8
    train.c.txt: bc0a54b3ca1009d8d5b2ca5a221086aee2b0fc5cd03b22b9dfa9cdf44c629cec
  credit:
    name: Definite Pronoun Resolution
    url: http://www.hlt.utdallas.edu/~vince/data/emnlp12/
    licence: None stated
    citation: Rahman and Ng 2012
    licence_urls: [http://www.hlt.utdallas.edu/~vince/data/emnlp12/]  # it has only its page
    bibtex: |
      @inproceedings{rahman2012dpr,
        author = {Rahman, Altaf and Ng, Vincent},
        title = {Resolving Complex Cases of Definite Pronouns: The {Winograd} Schema Challenge},
        booktitle = {Proceedings of EMNLP-CoNLL},
        year = {2012},
      }
