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

- name: gicoref
  repository: TristaCao/into_inclusivecoref
  commit: 1121bef66c84f28caca0e171caa47873c92a7005
  folder: GICoref/
  checksums:
    coref.combo.conll: 63930c52c42ac5dde7e78612d98a3f6042c81f2e9fcc94ff6d558944c6622329
  credit:
    name: GICoref
    url: https://github.com/TristaCao/into_inclusivecoref
    licence: BSD-3-Clause
    citation: Cao and Daumé 2020
    licence_urls: [https://spdx.org/licenses/BSD-3-Clause.html]
    bibtex: |
      @inproceedings{cao2020gicoref,
        author = {Cao, Yang Trista and Daumé III, Hal},
        title = {Toward Gender-Inclusive Coreference Resolution},
        booktitle = {Proceedings of ACL},
        year = {2020},
      }

- name: litbank
  repository: dbamman/litbank
  commit: 3e50db0ffc033d7ccbb94f4d88f6b99210328ed8
  folder: coref/conll/
  checksums:
    1023_bleak_house_brat.conll: 2771286534c8886eabc5cbddbe3f1906b7a6e62f0495a5017a705bf4429c963a
    105_persuasion_brat.conll: cbf749eedd272f8bff3f5b6daece18319930696566ea16dad842a4c12ff14a64
    1064_the_masque_of_the_red_death_brat.conll: 961639e2a61a9e05bd7c2d25482f23bc0760ff05ff0f99853be55b80c64f7417
    110_tess_of_the_durbervilles_a_pure_woman_brat.conll: 693a50aec48f3ba04fbabe9d2ebf4b54b6e98bea98d2339efd915667e48fc8cd
    11231_bartleby_the_scrivener_a_story_of_wallstreet_brat.conll: 8cfe084fda629afa7f436eef1f3c18ded3ef6f6b2e3e6f956e78db77bb3613a4
    113_the_secret_garden_brat.conll: 09155cef5a9eb001776aec33db40a56c997bca0d8dc56c182bc6c2794ddac202
    1155_the_secret_adversary_brat.conll: a8a6d0d06ec7d0850825df8776c65bc0f508e5777adbb3793698fab9e3a0808b
    11_alices_adventures_in_wonderland_brat.conll: 3471151d70d4d0fb9bdfe4e5bfb9e80c87b16ae5613c084b4953eb2139e875ab
    1206_the_flying_u_ranch_brat.conll: 8773ed38bdb7a7495602f71d5f76c81d3d98dc76eac584b66746da8539f5c021
    120_treasure_island_brat.conll: 1ffeb220863c9a9e006dfdc2f2a21dff794aea8ff5739ce86d3361f997eed835
    1245_night_and_day_brat.conll: 835608916cc4c936a5f0731376d8e0999da1f45b74ab923c4e8cddd67af87915
    1260_jane_eyre_an_autobiography_brat.conll: f53730c0170e99f20bd8760817e0ccc12f96e2f857a67db58dad9855fb661db2
    12677_personality_plus_some_experiences_of_emma_mcchesney_and_her_son_jock_brat.conll: 94293de673f722017f1c7a92c15441b98229806142270fe1311623da7613d790
    1327_elizabeth_and_her_german_garden_brat.conll: 4ead7958d200dbbceafaee8a6e157248a5a90b0d39cb01596ba997397c858750
    1342_pride_and_prejudice_brat.conll: 3e3a8cbfb959420bb9179a1a12debd19bbcf6ea459aa02be337de610f3c24b85
    1400_great_expectations_brat.conll: 6406f9f979397626d7efad85d47acef9d6b1d28c497b8dc1833fb450dcc9a2a9
    145_middlemarch_brat.conll: 35bc7e08240c18fb181ac575c4f8a544628ce6a015171ca29e70ef7aa875e072
    15265_the_quest_of_the_silver_fleece_a_novel_brat.conll: 36374b1bc4d8ccc6fc6a6ff30a8131c24e47085367b2b575ae3ca0b3b15f15f7
    155_the_moonstone_brat.conll: b8e64341442a49b38f3fa2db2787b41b2d9c8c9e48bd2e9105524e425a4aa0f6
    158_emma_brat.conll: 0c1285dd247f4bad4be126166bcaa807553799959e9ea08ab77ef0646eb111da
    160_the_awakening_and_selected_short_stories_brat.conll: 61bdf63f9709980aa2ebbea4d1d2f704d0cf5cad9cbdfe73c18e0895515c56e2
    16357_mary_a_fiction_brat.conll: c4d2eda60b050cb164c5c3a037615587a58b2c1dea1eedf49c395c89bb0cd13f
    1661_the_adventures_of_sherlock_holmes_brat.conll: 66ba70ee858e685078b47e3c01c036b3a9410a27a9219057c881ca502e9ace59
    1695_the_man_who_was_thursday_a_nightmare_brat.conll: 5f0e94fd452e564aafbaf1e2d153c074f3ce815d7154435d767510479c337f2e
    171_charlotte_temple_brat.conll: ee56736df030ca314ae4f953baf7cff7914d72ff56783e57e04cb15ebb04f79e
    174_the_picture_of_dorian_gray_brat.conll: fec99b4fb1383bc995ea54d73699376d5c61e51db4dedf459f5e016094c399eb
    18581_adrift_in_new_york_tom_and_florence_braving_the_world_brat.conll: 601f64dc079b40e38974b1a714d68f5ec507841769dd726b5d9c981e6ceafe34
    2005_piccadilly_jim_brat.conll: 3ca2445074b39aa2b9f54944e9777a80ee917ab1c4803cd6c9a37fc9835b3082
    2084_the_way_of_all_flesh_brat.conll: 364140de18334a5c3b1fcda12efc9ae35d15c522fab8f6c600f3db7fa8e36225
    208_daisy_miller_a_study_brat.conll: ee6cf3a21e7f62f84ae701b206f113393900cb14b6be21b94ee3b6e5acad7c30
    2095_clotelle_a_tale_of_the_southern_states_brat.conll: f55555a5e3c9614ed50b75e3ad1bd77977c1b332fbcfe50233f66a1aceeabadb
    209_the_turn_of_the_screw_brat.conll: 5e01a2caae65416bf97674088d43e1155517499926d89415fcf12ade608e95ae
    215_the_call_of_the_wild_brat.conll: a24b3ac3bced111cfc255b02c801f112ce565c052673d2473f5d268677a1cc9e
    2166_king_solomons_mines_brat.conll: 58ebd8e6894c7a346d6363682349825d64dacef0c889ccb91f1a9447fb24dd4f
    217_sons_and_lovers_brat.conll: 63f52e18a0ccbfea542e0665a6da8293fe1f34164ac976dc00921d6e449b4333
    219_heart_of_darkness_brat.conll: cf97d8a10a67e4d302985e626be1e9613652f857c62453a708394de9ae69d924
    233_sister_carrie_a_novel_brat.conll: 9551ea854c85076e2cbacdf4f5623b86ad7c362312a5635fe5014ba9b1349984
    238_dear_enemy_brat.conll: a6b8292f200f90fe96a99133697320475222dd139cbaa80e1160cbe3550699ec
    2489_moby_dick_brat.conll: 9ced0dfa7218e62fe2f601380f55e88ee5cddf5dde06fe43eca000e5270179b1
    24_o_pioneers_brat.conll: f791ec95faffe59172f71f00b7ef23a6dcdb11bfdfcc41f5f8b22d82e0472600
    2641_a_room_with_a_view_brat.conll: 776f8f7be118b26bd0be48a43f5b32cdf53ab38fdeea821eed069019b64d62be
    271_black_beauty_brat.conll: 87d4dc7469517ed37d772fe66f8eaf3b43d1e088757d1dc4aacdbebe479845f0
    2775_the_good_soldier_brat.conll: 8b455764dabc35c58a8786abe7fee3ef393eb4a8913086e1a6681fb9c6576710
    27_far_from_the_madding_crowd_brat.conll: c3c0d1cc3da87b5a18d180f3d5ffafbf210dfd59d75609127b4270c863dae536
    2807_to_have_and_to_hold_brat.conll: 88f41fd60b11eb578bb09ab68fa6b24e422e157fbe9a7b898ebd978675502990
    2814_dubliners_brat.conll: adf476b60ae81acc48f5d953d4ef027224d62883439374cc4c18a6d00c6b2694
    2852_the_hound_of_the_baskervilles_brat.conll: 158906bf6dd8abd8973557c7b27938635340d7e17ca16d72decd4f0e8992488c
    2891_howards_end_brat.conll: 8b470bd2b43ce8e546d69941d83f946dcac4dcf50d22cc3dd0aa96439859abce
    3268_the_mysteries_of_udolpho_brat.conll: 7180ce7f7a9dc63c1d46e4bac3a533fe37135fd6fd3f8ddb8537e6a1a90c36c9
    32_herland_brat.conll: 0e570ea2aad15dff274d4d17ead07872b0227be362b2b26b33b907389490482c
    33_the_scarlet_letter_brat.conll: 57cda5aa46aacd7370063c125dc8d8197c3a3241642ef2ed75dc63d523d8d949
    3457_the_man_of_the_forest_brat.conll: 34fb522855de0e04e01703fcfe33fe6c4e1b539a0c7438e32d05fd442565ec03
    345_dracula_brat.conll: cd40a2da589e75284fcd3c85f88cde600aedbdcdcfa766c8e7a147a8547fe9e8
    351_of_human_bondage_brat.conll: cae321668a26a031bcebed87dbfd5ba99affbcb90649cce8642e2255faf6968d
    367_country_of_the_pointed_firs_brat.conll: deccd207d67e5bd1b0d353e12aee9ae8c7bf5037a24d56f24dc4df38d6599d9a
    36_the_war_of_the_worlds_brat.conll: def37bf8c79b9562baa1d751ec660ffd3d0a8aa727b4adde94e16df93cd0f786
    4051_lady_bridget_in_the_nevernever_land_a_story_of_australian_life_brat.conll: 3f3c08b31ba6ac0659d8f9badfccf2d48de3b6b20e7a3170421e0d57c50ee80b
    41286_miss_marjoribanks_brat.conll: f3683632175b731774c6ae989081e2fdb67d760cb874de2d448ec1bbb600070f
    41_the_legend_of_sleepy_hollow_brat.conll: 3c098d0a1fd682bfec4889f2b0ce4a3d35c9e9b179e91c5cdfb166c84e40cf8b
    4217_a_portrait_of_the_artist_as_a_young_man_brat.conll: 4820deb04462a63e224748dd08c7d610da7ca9e081a59d770cf76e6c1761eff8
    4276_north_and_south_brat.conll: fdf1c12999c1fbd9f6a84d4046e5f7fed2b952670abfbe936329846c8ea2a5eb
    4300_ulysses_brat.conll: a1424a9e91fac463ebcf9919ab6d847233b3467d02753412c1ae50684d729277
    432_the_ambassadors_brat.conll: d739b037f00370d24c491b533f344e4938690b11bff3bab433da4686358493c6
    434_the_circular_staircase_brat.conll: 98a4038c6eda7c5f31135cee3fe5caf4891aa5d51edd605ca4bbe05f4aa7c7e5
    44_the_song_of_the_lark_brat.conll: fbcb0f9d9856566cefebd46b6da5fc6630381239e11bff7ce1a56763d63828e4
    45_anne_of_green_gables_brat.conll: 57cf09fbb06cc7c4e80fd711b004c64610d6764e0a35c23e1231cf85f077d4e7
    472_the_house_behind_the_cedars_brat.conll: 68bcd782f4396f3d5ba057b56361ea7d0fff0bb5ca0d6419d4204d7eff6a68b6
    502_desert_gold_brat.conll: 602a75d7d3d7e83519d75657e86695c506d232196e17009859437515b64b87b7
    514_little_women_brat.conll: 4ed8f191fbd9c17c8321c014b818dc50d1494a8da240bf2b63acbe560bac2019
    521_the_life_and_adventures_of_robinson_crusoe_brat.conll: a5b50dba8af16825847144eda371c9c4f92699c6ca2f52f908ed9abc52586220
    5230_the_invisible_man_a_grotesque_romance_brat.conll: 981bd31e2b2133f6bc0886435f95f383b12b22aca5eba3e5c32ffb9fa9a783e6
    5348_ragged_dick_or_street_life_in_new_york_with_the_bootblacks_brat.conll: 6222bd539eb61476e17d3c037c2793258ab4749664e9ccc10ff7240ae42b8c23
    541_the_age_of_innocence_brat.conll: 9de5ed9744b93495059c1c701eb0a9f4d48b083982d2e42a3ca49c74494a8a78
    543_main_street_brat.conll: a85a7597e502a9f9443a5da10f9c1b13cd61259419069670d1877d123367179f
    550_silas_marner_brat.conll: a38da59490ef358a07e1f2aac51a7e5fe4d3a2b281baa1ad5c7f23ad4f4f9484
    599_vanity_fair_brat.conll: fbeae712599782a99e92abc94b260291b7dc7a48ed052728bceb9ef3abaeb412
    6053_evelina_or_the_history_of_a_young_ladys_entrance_into_the_world_brat.conll: 1ca2bf7d44ed60d74a23f77c47523d88b459e113501c3504d5d2e93adcb360d4
    60_the_scarlet_pimpernel_brat.conll: 601b734a4824feb0f8f12f62eb85a16130949fbc7c98542f45b27b6e1bfe36e8
    62_a_princess_of_mars_brat.conll: 1768e67f22864fa5e5a11a2c88f03029a9fb594cbe6b5c75f06f6f37ae62e5c0
    6593_history_of_tom_jones_a_foundling_brat.conll: dbb1d20d9946ae1046a21f3af07b13d27f08c8b07308380a176565d80d9d9498
    711_allan_quatermain_brat.conll: b09b044183397f0b6352326a38286849fb3501880ef7572af9fcbc771c302034
    730_oliver_twist_brat.conll: f81bf99f86a3354a62208ca01015816d28a87acc171332d50cbcf784304c364c
    73_the_red_badge_of_courage_an_episode_of_the_american_civil_war_brat.conll: 34c534553a5cbdb9bd389d3388952cb829a4f0a6659f9d3aa6d39d4210964d84
    74_the_adventures_of_tom_sawyer_brat.conll: 5e7e619c2c121093b33abb05a8e170a548566966556f0d2f9c0c9d6bc683eb76
    766_david_copperfield_brat.conll: 46be22b4e55acea640d667e8fc78144347064e3f0d01197307f612b27d0a1055
    768_wuthering_heights_brat.conll: a9eb0f6d287e3bba26f208d8cc237297a37806ff10203e22878b8d4b081ca012
    76_adventures_of_huckleberry_finn_brat.conll: b8f9a888314dabc40df463ba384e4fae06a750b1e50500f0a82ff0b2be0fc1e7
    77_the_house_of_the_seven_gables_brat.conll: 74af63564e6e0a57b1e172e61e71b4d62bc9f0566d31bf7aec6e29a419ff7331
    78_tarzan_of_the_apes_brat.conll: c205041bd280d93e770b10c50e01086498186f68d325012c560f1488337c10f6
    805_this_side_of_paradise_brat.conll: dd50aaa08f8353d1aadc0d3b566b3799749ab5bfcf87d786975c42f41ebf999e
    829_gullivers_travels_into_several_remote_nations_of_the_world_brat.conll: 886295009fb83ba0bb0de8d65e4af50f53eb9e28432b88b8a847191d5dc0b62c
    84_frankenstein_or_the_modern_prometheus_brat.conll: 47e63625d1a677ae048d1ebcc5180d13b475aae7aaea8d7f9c299fd449e5ca63
    876_life_in_the_ironmills_or_the_korl_woman_brat.conll: e297ed6e9896e3ac05da246f1e700a585f22a4a17705d28c957f3954b072e7e9
    8867_the_magnificent_ambersons_brat.conll: c8fd63628fde8613cdbfd5ee8d67e2e3812b6be899549174b7d5d7e8ee316cfd
    932_the_fall_of_the_house_of_usher_brat.conll: 989d28cf6ad6e432e0f86d6faecf8898d357265b0455685a175603d4aca176e8
    940_the_last_of_the_mohicans_a_narrative_of_1757_brat.conll: d27427f9f6e8d2989a1eca75ac8ff1e27592915de7d395580a829e0ca05d34fc
    95_the_prisoner_of_zenda_brat.conll: 442caaa90f911d8ae17870407507d13c86b9cc73afe927e33291c5f81e56d710
    969_the_tenant_of_wildfell_hall_brat.conll: bf1a1c08a1b6257c0aa720961a8c41aa61b19d27674377f8be140cd1279f8163
    974_the_secret_agent_a_simple_tale_brat.conll: ef8f014b48125a46dc173a057caac589f8a8eb3ee15e97af0c07c6d09d9b4add
    9830_the_beautiful_and_damned_brat.conll: 5c70c7a9af1bcd5e519eb687f195f336f8b1dc1b97bcda318265a4254c0d27db
  credit:
    name: LitBank
    url: https://github.com/dbamman/litbank
    licence: CC BY 4.0
    citation: Bamman et al. 2020
    licence_urls: [https://creativecommons.org/licenses/by/4.0/]
    bibtex: |
      @inproceedings{bamman2020litbank,
        author = {Bamman, David and Lewke, Olivia and Mansoor, Anya},
        title = {An Annotated Dataset of Coreference in {English} Literature},
        booktitle = {Proceedings of LREC},
        year = {2020},
      }

# Only the news and the interviews. Some other genres' texts are not for commercial use.
- name: gum
  repository: amir-zeldes/gum
  commit: 72ce5ac14978a324c2fd18d49484e65292cbe316
  folder: dep/
  checksums:
    GUM_interview_ants.conllu: d41b561343830fb2246009e53e47a6ddba27d93f79ed1320cbf28319e5ead8fb
    GUM_interview_brotherhood.conllu: 319837ad00e111d51a1feac892c30d320ce613bbbc3b795faee62ef37e965fcb
    GUM_interview_chomsky.conllu: 68f2b7c145110c8c8f3990a6ce14309d9d43002e811b009da755eeeb30308600
    GUM_interview_cocktail.conllu: b78ba986efa02dfd331094ca51097bfe2eee54f9f4a063d17945e60693540f67
    GUM_interview_cyclone.conllu: 77a0d8b49cc8257e67eb4177528ea47ca24108dd35c1a6a647250b01c7630800
    GUM_interview_daly.conllu: f9661b72d283b90cd81d8652af27e5746ea77219084d8bfb031cb1ba33df6f7e
    GUM_interview_dungeon.conllu: 1bf9d4123ce0ecdd0809d8e10d400473ac29351724ff649710cd7c29e18610b7
    GUM_interview_gaming.conllu: 85997cad507d520cf79ea02a9f6466c7136faf0b1f786366e26fe30bd9947d85
    GUM_interview_herrick.conllu: 56c1d9e3e63081259415bcae10fdffb1ab2580d403560156e4fda2d9fc180c02
    GUM_interview_hill.conllu: 9721b032aabdc813dbfd50f20e3f7d15448da804d5d6b8266e09a733865c95fb
    GUM_interview_libertarian.conllu: b2ba54ecade03d10d74b0f03d66fa53086c498196eb15a261a6fe932e3fe484d
    GUM_interview_licen.conllu: 324daf2080ddd09e4baadf9d93c755279d277d8e137e771dbe724632e4ea60b9
    GUM_interview_mcguire.conllu: cd8d382442ac3c8f484be4a3a7a37300dbca9bf9112b1b81065368932a88d200
    GUM_interview_mckenzie.conllu: 85535b7bebb42b43477a746af7e9c396f82a8f11a1f5c5a8a1b17c9bec77697a
    GUM_interview_messina.conllu: f282f02f082cc824bf8215954f8111fb6fcc0e660a0d3427c16afe3c1a395a20
    GUM_interview_onion.conllu: 8495398a378ee8b6c6af5f3d304e9ca86c1ccdd33236b243dcdaa672e4c86ef6
    GUM_interview_peres.conllu: 2776a55906cfce6af673195d66e7e60c6318c7fd233b70223eaa7b554b097f52
    GUM_interview_shalev.conllu: 9705b5753fa5195268a4247c43f2dbe942f7899d9dfeb7125bffb93ebadc431f
    GUM_interview_stardust.conllu: 1a8708f0e5755b05a6449b69c7e344ff188451097101e35d3e8e09a022e32da6
    GUM_news_afghan.conllu: a6927b49aeb778f6bb63b5ce6c3145440b0479812f20697ca81e12dec63d2cce
    GUM_news_asylum.conllu: 2cf2c9518320c4e612dd0d62c617d4e35f3e827b20509087d6c26ecdd4d9e112
    GUM_news_clock.conllu: f4445c679e7277b117896b7d5eb88d511e8100ecced8423d8d92a19bbc97c9d2
    GUM_news_crane.conllu: 02b16ec5199f41bb9868b5c3a3cdce24e8d5360c2372a3961f7fe5d3d176f910
    GUM_news_defector.conllu: e6a6ce5fdc29bd6eb45212dbdea7ba95d9e643371401c6ef1c38423d85a3da88
    GUM_news_election.conllu: a41c2cfca8b7bc800050fb230a5da5a87d77d80e197f4c8d0554e92507e7beb9
    GUM_news_expo.conllu: c4910c8e1809c1cf7046cb647f4e525e6c650bd51e83d61171ad1c4e572c2ea2
    GUM_news_flag.conllu: 638fe85407e53646686a2448d151d9a875626396124fe14041da2c441c4d1d33
    GUM_news_hackers.conllu: e718550faa12f0d6ffe3ffa3f2375304173e7305439f62f01643e16c60d92e2e
    GUM_news_homeopathic.conllu: 783a2eae782ce45ce1c5d2381167e4203f898b6ebf4d8d9450b39904afdcd275
    GUM_news_ie9.conllu: d4e2d2066c662fd34b4e5381a41ed91e00a046a772907610277cb1e9d396d805
    GUM_news_imprisoned.conllu: d8cf6a7f5c8b4010deec1aa6fbda3060e92aaa89ad60a7b950622afd0fa43b98
    GUM_news_iodine.conllu: f1ac6c284110d2f1e2ab3fa8f846214de9eddc70b81bbd8b571c14f4a7f1fbdb
    GUM_news_korea.conllu: 1ff9a01f0dd48e0ec24743443b50e1efb1f011eb777dccc772dfbb3c0bff15ae
    GUM_news_lanterns.conllu: db1471561d1084ce472786fca7bcf320a6263058c15de44e5402eaec299e1a33
    GUM_news_nasa.conllu: 696310b38c0914695702ad3042cd6c982bd5fe345b0532898bcfc58e40c05ebb
    GUM_news_questionnaire.conllu: d322b956f20ecd3dbcec4e47e9abaefb4fdf9596779f2d96dab67ebff987c799
    GUM_news_sensitive.conllu: 01b215d758cbc0cd99b8f76dd798b2c34ac59a49d18366bd85c73ad872943beb
    GUM_news_soccer.conllu: 52590090d90a17d0267f6f510e2215ee66d7e9658dd930d1338569ec90d10e73
    GUM_news_stampede.conllu: 05d1b49bb424bd7140d654f254f2d37164ae79022d0ecf7edf174329b4987ffd
    GUM_news_taxes.conllu: eeffc38516a459171ea74f511b24f9ca7513bf584c58f6aa2a00f483c771fae5
    GUM_news_warhol.conllu: 50aa0482a47e13ae68f34ca195cf4168a1ffe91be8f6e689276a1646018b6b95
    GUM_news_warming.conllu: fe92067ed284bdf8f899ac284e497740b4a24ce734b0cd7f33df7266d06098eb
    GUM_news_worship.conllu: 92a627860e26f81d14ed4f1b9b5a692064dd304a805d6d273f3d7fd920f8528b
  credit:
    name: GUM
    url: https://gucorpling.org/gum/
    licence: CC BY 4.0; the texts are from Wikinews, CC BY 2.5
    citation: Zeldes 2017
    licence_urls:
      - https://creativecommons.org/licenses/by/4.0/
      - https://creativecommons.org/licenses/by/2.5/
    bibtex: |
      @article{zeldes2017gum,
        author = {Zeldes, Amir},
        title = {The {GUM} Corpus: Creating Multilayer Resources in the Classroom},
        journal = {Language Resources and Evaluation},
        volume = {51},
        year = {2017},
      }
