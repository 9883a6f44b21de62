"""Pairs in and out: ASSIN XML, users' tables, and pairs derived by rule."""
