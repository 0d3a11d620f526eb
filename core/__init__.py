"""An exact, validated, labelled copy of a Discourse forum."""
