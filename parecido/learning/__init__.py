"""Folds, feature selection, learners and metrics."""
