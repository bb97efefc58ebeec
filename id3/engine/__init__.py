"""The fast ID3, which records every step. Read `id3/textbook.py` first, and then `grow.py`.

row        one training example; its class is its *label*
case       a row to be predicted
code       a value as a small integer: its place among its column's values
place      a position in a list, counted from 0
visit      one row at one node, with a weight. A row with a *gap* (a missing value) visits several
weight     how many rows are at a node, counting a part of a row as that part
impurity   how mixed a node's classes are: its entropy, or its Gini value
gain       how far a split lowers the impurity
merit      what the criterion makes as large as it can: the gain, or the gain ratio
score      the figure that the books print for a feature: its merit, or its Gini index
cut        where a two-way split divides: at a threshold, or one value against the rest
batch      nodes of one level that are worked on together
tally      the class counts of each value, for every *pair* of a feature and a node in a batch
mixture    a branch's weight times its impurity
candidate  one feature at one node, worked out in full
run        the tree with the record of how it grew, which is told as *steps*
"""
