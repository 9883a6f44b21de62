corpora:
  sample:
    language: pt
    path: data/sample/pairs.tsv
    test_share: 0.25
    credit: written for Parecido, model-labelled
    licence: MIT
training:
  sample: {sample: [train]}
text: {corpora: [sample], harem: false}
derive:
  seed: 7
  training: sample
  rules:
    identical: {pairs: 40, similarity: 5.2}
    unrelated: {pairs: 40, similarity: 1}
    negated: {pairs: 20, similarity: 3}
vectors:
  pt: {fasttext: spacy, lsa: lsa}
vector_settings:
  words: 30000
  min_sources: 3
  node2vec: {size: 16, walks: 2, length: 10}
  retrofit: {rounds: 2}
  cbow: {size: 16, epochs: 5}
  lsa: {size: 32}
encoders: {}
lexicon:
  pt: {size: 12000, width: 64, min_sources: 3, teacher: null}
sweep:
  families: [lexical, syntactic, distributional]
  regressors: [svr]
  selection: [univariate]
  training: [sample]
protocol: {classifiers: [logistic], selection: top40, choose_on: [sample], then_train_on: sample, folds: 3}
baselines: {training: [sample]}
models:
  fast:
    language: pt
    training: sample
    test: sample
    families: [alignment]
    selection: none
    regressor: ridge
    classifier_selection: none
    classifier: logistic
    derived_weight: 0.5
analysis: {model: fast, regressor: ridge, families: [lexical, syntactic, distributional, alignment]}
opt_in: {}
