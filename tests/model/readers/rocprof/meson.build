test_names += ['model/readers/rocprof/database']
