#include "model/analysis/kernel/breakdown.h"

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  const WgBreakdownPart *first = a, *second = b;
  int order = (first->percentage < second->percentage) - (first->percentage > second->percentage);

  return order != 0 ? order : strcmp (first->name, second->name);
}

void
wg_breakdown_normalize (GArray *parts)
{
  double total = 0;

  for (guint i = 0; i < parts->len; i++)
    total += wg_breakdown_get_part (parts, i)->percentage;
  for (guint i = 0; i < parts->len; i++)
    wg_breakdown_get_part (parts, i)->percentage *= 100 / total;
  g_array_sort (parts, compare_parts);
}
