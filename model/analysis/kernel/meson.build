model_sources += files(
  'breakdown.c',
  'diagnosis.c',
  'instruction-mix.c',
  'library-kernels.c',
  'profile-advice.c',
  'profile-query.c',
  'profile.c',
  'stall-reasons.c',
)
