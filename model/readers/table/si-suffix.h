/* Numbers that benchmark libraries abbreviate with a prefix but no unit. */
#pragma once

#include "model/base/span.h"

/* Returns the plain number for @cell, such as "191742" for "191.742K" and "2048" for "2Ki/s". Returns a copy
 * of any other cell. */
char *wg_expand_si_suffix (WgSpan cell);
