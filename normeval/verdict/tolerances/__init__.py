"""One tolerance a module. `plan.Plan` names the functions that one may define."""
