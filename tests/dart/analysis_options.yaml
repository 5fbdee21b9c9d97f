include: ../../lib/flame_cellbake/analysis_options.yaml
