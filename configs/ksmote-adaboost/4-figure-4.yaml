# clumps.csv is made up: two Gaussian clumps of 35 and 50 positives, as the paper describes, and 119 negatives,
# so that balancing takes the paper's 34 new rows.
name: figure-4
title: "Figure 4: where SMOTE and KSMOTE put their new rows"
datasets: [clumps.csv]
samplers: [smote, ksmote]
classifier: c45
cv: {folds: 10, repeats: 10, copies: apart}
metrics: [gmean]
figures: [{kind: scatter}]
