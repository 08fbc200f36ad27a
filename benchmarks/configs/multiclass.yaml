# Needs `imbench fetch keel multi` first.
datasets: ["keel:multi"]
samplers: [smote]
classifiers: [{use: cart, criterion: entropy}, knn, {use: random_forest, criterion: entropy}]
cv: {folds: 5, repeats: 10}
