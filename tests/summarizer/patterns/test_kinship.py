from summarizer.patterns.kinship import kinship, usual_form


def test_no_word_leads_to_one_that_leads_on():
    known = kinship()
    firsts = {first for first, _ in known.predicates.values()}
    assert not firsts & known.predicates.keys()
    assert not set(known.nouns.values()) & known.nouns.keys()
    assert not (known.accidents | known.damage | known.outcomes | known.vague) & known.predicates.keys()


def test_a_near_synonym_keeps_its_denial_and_its_near_miss():
    assert [usual_form(each)[0] for each in ("転落", "¬転落", "転落?")] == ["墜落", "¬墜落", "墜落?"]
