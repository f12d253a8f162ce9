"""Characters, scenarios and language packs, as YAML."""
