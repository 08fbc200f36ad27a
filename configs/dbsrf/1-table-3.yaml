# Zhao and Yao (2023). The paper names the first seven of its 36 sets; docs/papers/dbsrf.md says how we chose the rest.
name: table-3
title: "Tables 1 and 3: the sampler inside DBSRF"
datasets:
  [glass0, glass2, glass-0-1-2-3_vs_4-5-6, yeast1, yeast-1-2-8-9_vs_7, yeast-1_vs_7, shuttle-c2-vs-c4, glass1, pima,
   vehicle2, vehicle0, ecoli2, yeast3, yeast-2_vs_4, yeast-0-3-5-9_vs_7-8, ecoli-0-4-6_vs_5, glass-0-4_vs_5,
   yeast-0-5-6-7-9_vs_4, glass-0-1-6_vs_2, ecoli-0-1_vs_5, ecoli-0-1-4-7_vs_5-6, shuttle-c0-vs-c4,
   page-blocks-1-3_vs_4, zoo-3, yeast-1-4-5-8_vs_7, lymphography-normal-fibrosis, car-vgood, winequality-red-4,
   abalone-3_vs_11, ecoli-0-1-3-7_vs_2-6, yeast6, kddcup-land_vs_portsweep, winequality-white-3-9_vs_5,
   abalone-20_vs_8-9-10, kr-vs-k-zero_vs_fifteen, kddcup-rootkit-imap_vs_back]
methods:
  SMOTE: {classifier: {use: dbsrf, sampler: smote}}
  ADASYN: {classifier: {use: dbsrf, sampler: adasyn}}
  Borderline: {classifier: {use: dbsrf, sampler: borderline_smote}}
cv: {holdout: 0.3, repeats: 5, copies: apart}
scale: none
metrics: [precision, recall, f1, auc, gmean]
control: Borderline
claims:  # `within: 0` counts a shared first, since on an easy set several methods score 1
  - says: Borderline-SMOTE is best in all five metrics on 4 sets in 6
    method: Borderline
    metric: [precision, recall, f1, auc, gmean]
    within: 0
    sets: 4
    of: 6
