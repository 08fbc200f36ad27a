title: Does resampling help?
datasets: [glass1, pima, haberman, vehicle1, ecoli2, yeast3, abalone9-18, yeast6, wisconsin, flare-F]
samplers: [none, smote, ksmote]
classifier: c45
methods:
  RUSBoost: {classifier: {use: rusboost, n_estimators: 20}}
  UnderBagging: {classifier: {use: underbagging, n_estimators: 20}}
cv: {folds: 10, repeats: 3}
metrics: [gmean, auc, f1]
control: c45
