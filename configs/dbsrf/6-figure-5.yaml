name: figure-5
title: "Figure 5: DBSRF against oversampled forests"
datasets:
  [glass0, glass2, glass-0-1-2-3_vs_4-5-6, yeast1, yeast-1-2-8-9_vs_7, yeast-1_vs_7, shuttle-c2-vs-c4, glass1, pima,
   vehicle2, vehicle0, ecoli2, yeast3, yeast-2_vs_4, yeast-0-3-5-9_vs_7-8, ecoli-0-4-6_vs_5, glass-0-4_vs_5,
   yeast-0-5-6-7-9_vs_4, glass-0-1-6_vs_2, ecoli-0-1_vs_5, ecoli-0-1-4-7_vs_5-6, shuttle-c0-vs-c4,
   page-blocks-1-3_vs_4, zoo-3, yeast-1-4-5-8_vs_7, lymphography-normal-fibrosis, car-vgood, winequality-red-4,
   abalone-3_vs_11, ecoli-0-1-3-7_vs_2-6, yeast6, kddcup-land_vs_portsweep, winequality-white-3-9_vs_5,
   abalone-20_vs_8-9-10, kr-vs-k-zero_vs_fifteen, kddcup-rootkit-imap_vs_back]
methods:
  SM+RF: {sampler: smote, classifier: &forest {use: random_forest, criterion: gain_ratio}}
  WSM+RF: {sampler: weighted_smote, classifier: *forest}
  SM+WRF: {sampler: smote, classifier: &weighted {use: weighted_random_forest, criterion: gain_ratio}}
  WSM+WRF: {sampler: weighted_smote, classifier: *weighted}
  DBSRF: {classifier: dbsrf}
cv: {holdout: 0.3, repeats: 5, copies: apart}
scale: none
metrics: [gmean]
control: DBSRF
claims:
  - says: DBSRF has the best G-mean on every set of the figure
    method: DBSRF
    metric: gmean
    within: 0
    not_testable: The text names none of the figure's sets, and the weights of three rivals are ours.
figures: [{kind: bars, metric: gmean}]
