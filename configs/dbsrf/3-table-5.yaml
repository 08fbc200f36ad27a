name: table-5
title: "Table 5: DBSRF's preparation before bagging"
datasets:
  [glass0, glass2, glass-0-1-2-3_vs_4-5-6, yeast1, yeast-1-2-8-9_vs_7, yeast-1_vs_7, shuttle-c2-vs-c4, glass1, pima,
   vehicle2, vehicle0, ecoli2, yeast3, yeast-2_vs_4, yeast-0-3-5-9_vs_7-8, ecoli-0-4-6_vs_5, glass-0-4_vs_5,
   yeast-0-5-6-7-9_vs_4, glass-0-1-6_vs_2, ecoli-0-1_vs_5, ecoli-0-1-4-7_vs_5-6, shuttle-c0-vs-c4,
   page-blocks-1-3_vs_4, zoo-3, yeast-1-4-5-8_vs_7, lymphography-normal-fibrosis, car-vgood, winequality-red-4,
   abalone-3_vs_11, ecoli-0-1-3-7_vs_2-6, yeast6, kddcup-land_vs_portsweep, winequality-white-3-9_vs_5,
   abalone-20_vs_8-9-10, kr-vs-k-zero_vs_fifteen, kddcup-rootkit-imap_vs_back]
methods:
  UnderBagging: {classifier: underbagging}
  SMOTEBagging: {classifier: smotebagging}
  ADASYNBagging: {classifier: adasynbagging}
  RSYNBagging: {classifier: rsynbagging}
  DBS-Bagging: {classifier: {use: dbsrf, estimator: bagging}}
cv: {holdout: 0.3, repeats: 5, copies: apart}
scale: none
metrics: [auc]
control: DBS-Bagging
claims:
  - {says: It has the best AUC on 9 sets in 10, method: DBS-Bagging, metric: auc, within: 0, sets: 9, of: 10}
