/* Recognizes the kernels of libraries and code generators, whose source the user cannot edit. */
#pragma once

#include "model/data/value.h"

/* @kernel is a value of the dimension "kernel". A user's kernel may have library types as arguments. */
gboolean wg_kernel_is_from_library (WgValue kernel);
