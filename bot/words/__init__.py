"""Plain words: a sentence becomes ordinary commands, by the grammar and the vocabulary in seeds/words/."""
