"""The insides of the solver, coach and grades. Private: any of it may change."""
