"""Sentences, tokens, terms, bunsetsu and dependencies, all with true offsets into the original."""
