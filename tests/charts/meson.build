subdir('figure')
subdir('scene')
subdir('types')
