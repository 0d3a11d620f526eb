"""Tables, migrations, and the records that pass between stages."""
