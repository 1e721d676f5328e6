#include "model/parse/text/simd-dispatch.h"

guint wg_max_simd_bits = 512;
