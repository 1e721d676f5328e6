/* Allocation of arrays that may have millions of elements. Free them with g_free(). */
#pragma once

#include <glib.h>

/* Like g_realloc_n(), but requests huge pages for a large array where the system supports them. With 4 KiB
 * pages, the page faults take longer than most loops that fill the array. */
gpointer wg_realloc_large (gpointer array, gsize count, gsize element_size);
/* Like wg_realloc_large() for a new array, but the elements are zero. */
gpointer wg_malloc0_large (gsize count, gsize element_size);

#define wg_new_large(type, count) ((type *) wg_realloc_large (NULL, count, sizeof (type)))
#define wg_new0_large(type, count) ((type *) wg_malloc0_large (count, sizeof (type)))
