include: ../flame_cellbake/analysis_options.yaml
