/* The markup in the advice of Nsight Compute. */
#pragma once

#include "model/base/span.h"

/* Returns @markup with each link, which is enclosed in "@", as plain text. */
GString *wg_ncu_convert_markup (WgSpan markup);
