"""The notebook of lessons learnt."""
