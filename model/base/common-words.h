/* Shortens names to the words in which they differ. */
#pragma once

#include "model/base/span.h"

/* Removes the leading and trailing words that all of the @n_names @names share. Words are delimited by
 * slashes, underscores, hyphens, commas and spaces. Every name retains at least one word. */
void wg_remove_common_words (WgSpan *names, guint n_names);
