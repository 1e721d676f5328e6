#include "model/base/large-array.h"

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

/* A smaller array rarely contains an aligned huge page of 2 MiB. */
#define MIN_LARGE_BYTES ((gsize) 3 << 20)

/* The range covers all pages of the block: realloc() would otherwise have to copy a split mapping. */
static gpointer
request_huge_pages (gpointer array, gsize size)
{
#ifdef MADV_HUGEPAGE
  if (size >= MIN_LARGE_BYTES)
    {
      gsize offset = (guintptr) array % (gsize) sysconf (_SC_PAGESIZE);

      madvise ((char *) array - offset, offset + malloc_usable_size (array), MADV_HUGEPAGE);
    }
#endif
  return array;
}

gpointer
wg_realloc_large (gpointer array, gsize count, gsize element_size)
{
  return request_huge_pages (g_realloc_n (array, count, element_size), count * element_size);
}

gpointer
wg_malloc0_large (gsize count, gsize element_size)
{
  return request_huge_pages (g_malloc0_n (count, element_size), count * element_size);
}
