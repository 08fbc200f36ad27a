title: "Tables 8 to 10: six oversamplers before 5-NN"
datasets:  # of its nine, the paper names the second, and one "Page"
  [page-blocks0, yeast-0-2-5-7-9_vs_3-6-8, pima, haberman, glass0, vehicle1, ecoli2, yeast3, abalone9-18]
cv: {folds: 5, repeats: 10, copies: apart}
metrics: [f1, gmean, auc]
methods:
  SMOTE: {sampler: smote, classifier: knn}
  Borderline-SMOTE: {sampler: borderline_smote, classifier: knn}
  KMeans-SMOTE: {sampler: kmeans_smote, classifier: knn}
  GMM-SMOTE: {sampler: gmm_smote, classifier: knn}
  GJ-RSMOTE: {sampler: gj_rsmote, classifier: knn}
  LBMSD: {sampler: lbmsd, classifier: knn}
  # The paper gives neither `nu` nor a scaling. Unscaled, LBMSD meets unscaled rivals.
  LBMSD-nu: {sampler: {use: lbmsd, sweep: {nu: [0.1, 0.3, 0.7, 0.9]}}, classifier: knn}
  LBMSD-eps: {sampler: {use: lbmsd, eps: auto}, classifier: knn}
  SMOTE-raw: {sampler: smote, classifier: knn, scale: none}
  Borderline-SMOTE-raw: {sampler: borderline_smote, classifier: knn, scale: none}
  KMeans-SMOTE-raw: {sampler: kmeans_smote, classifier: knn, scale: none}
  GMM-SMOTE-raw: {sampler: gmm_smote, classifier: knn, scale: none}
  GJ-RSMOTE-raw: {sampler: gj_rsmote, classifier: knn, scale: none}
  LBMSD-raw: {sampler: lbmsd, classifier: knn, scale: none}
control: LBMSD
claims:  # the paper says neither "best" nor how well, so the 5% and the 1% are ours
  - &claim
    says: LBMSD does well on every set
    method: LBMSD
    rivals: [SMOTE, Borderline-SMOTE, KMeans-SMOTE, GMM-SMOTE, GJ-RSMOTE]
    metric: [f1, gmean, auc]
    within: 5%
    readings:
      nu 0.1: {LBMSD: "LBMSD-nu[nu=0.1]"}
      nu 0.3: {LBMSD: "LBMSD-nu[nu=0.3]"}
      nu 0.7: {LBMSD: "LBMSD-nu[nu=0.7]"}
      nu 0.9: {LBMSD: "LBMSD-nu[nu=0.9]"}
      eps auto: {LBMSD: LBMSD-eps}
      unscaled:
        SMOTE: SMOTE-raw
        Borderline-SMOTE: Borderline-SMOTE-raw
        KMeans-SMOTE: KMeans-SMOTE-raw
        GMM-SMOTE: GMM-SMOTE-raw
        GJ-RSMOTE: GJ-RSMOTE-raw
        LBMSD: LBMSD-raw
  - {<<: *claim, says: It does especially well on Yeast-02579, within: 1%, datasets: [yeast-0-2-5-7-9_vs_3-6-8]}
  - <<: *claim
    says: It does especially well on Page
    within: 1%
    datasets: [page-blocks0]
    not_testable: The paper does not say which version of page-blocks that is.
