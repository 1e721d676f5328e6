#include "model/analysis/findings/location.h"

#include <glib/gi18n.h>

#include "model/gpu/dimension-registry.h"
#include "model/query/query.h"
#include "model/study/selection-source.h"

const char *const wg_finding_location_dimensions[] = {
  WG_DIMENSION_RUN,           WG_DIMENSION_DEVICE, WG_DIMENSION_MODEL,  WG_DIMENSION_GROUP,
  WG_DIMENSION_CONDITION,     WG_DIMENSION_FAMILY, WG_DIMENSION_KERNEL, WG_DIMENSION_SOURCE_FILE,
  WG_DIMENSION_SOURCE_LINE,   WG_DIMENSION_FILE,   WG_DIMENSION_LINE,   WG_DIMENSION_OPCODE,
  WG_DIMENSION_REGISTER_TYPE, WG_DIMENSION_FIELD
};

WgFindingLocation
wg_finding_location_from_tuple (const WgValue *tuple)
{
  WgFindingLocation location;

  memcpy (location.parts, tuple, sizeof location.parts);
  return location;
}

WgFindingLocation
wg_finding_location_mask (WgFindingLocation location, guint part_mask)
{
  for (guint part = 0; part < WG_N_LOCATION_PARTS; part++)
    if ((part_mask >> part & 1) == 0)
      location.parts[part] = WG_VALUE_MISSING;
  return location;
}

static gboolean
has_part (const WgFindingLocation *location, WgLocationPart part)
{
  return location->parts[part] != WG_VALUE_MISSING;
}

WgFindingLocation
wg_finding_location_prefer_source (WgFindingLocation location)
{
  return wg_finding_location_mask (location, has_part (&location, WG_LOCATION_SOURCE_LINE)
                                                 ? ~WG_CODE_PARTS
                                                 : ~WG_LOCATION_BIT (SOURCE_FILE));
}

gboolean
wg_finding_location_has_line (const WgFindingLocation *location)
{
  return has_part (location, WG_LOCATION_SOURCE_LINE) || has_part (location, WG_LOCATION_LINE);
}

static const char *
get_part_label (const WgFindingLocation *location, WgLocationPart part)
{
  return wg_value_get_label (wg_finding_location_dimensions[part], location->parts[part]);
}

/* Returns TRUE if the kernel of @location has lines in several source files. */
static gboolean
has_several_sources (const WgStudy *study, const WgFindingLocation *location)
{
  g_autoptr (WgSelection) where = wg_selection_new ();
  g_autoptr (WgResult) result = NULL;
  guint file_count = 0;

  if (!wg_study_has_multiple_values (study, WG_TABLE_HAS_LINES, WG_DIMENSION_SOURCE_FILE))
    return FALSE;
  wg_selection_set_predicate (
      where, wg_predicate_new_equal (NULL, WG_DIMENSION_KERNEL, location->parts[WG_LOCATION_KERNEL]));
  result = wg_query_run (
      &(WgQuery){ WG_NAMES (WG_DIMENSION_SOURCE_FILE), NULL, where, .table_flags = WG_TABLE_HAS_LINES },
      study);
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    file_count += wg_result_get_group (result, row)[0] != WG_VALUE_MISSING;
  return file_count > 1;
}

char *
wg_finding_location_format (const WgFindingLocation *location, const WgStudy *study)
{
  gboolean in_source = has_part (location, WG_LOCATION_SOURCE_LINE);
  const char *line = get_part_label (location, in_source ? WG_LOCATION_SOURCE_LINE : WG_LOCATION_LINE);
  const char *file = get_part_label (location, in_source ? WG_LOCATION_SOURCE_FILE : WG_LOCATION_FILE);
  const char *alias =
      wg_settings_get (study->settings, WG_SETTING_ALIAS, get_part_label (location, WG_LOCATION_KERNEL));
  const char *kernel = alias != NULL ? alias : get_part_label (location, WG_LOCATION_KERNEL);

  if (has_part (location, WG_LOCATION_FIELD) && !has_part (location, WG_LOCATION_REGISTER_TYPE))
    return g_strdup (get_part_label (location, WG_LOCATION_FIELD));
  if (has_part (location, WG_LOCATION_FIELD))
    return g_strconcat (get_part_label (location, WG_LOCATION_REGISTER_TYPE), " · ",
                        get_part_label (location, WG_LOCATION_FIELD), NULL);
  if (has_part (location, WG_LOCATION_OPCODE))
    return g_strdup (get_part_label (location, WG_LOCATION_OPCODE));
  if (!wg_finding_location_has_line (location))
    return g_strdup (kernel);
  if (has_part (location, WG_LOCATION_KERNEL) && (!in_source || has_several_sources (study, location)))
    /* Translators: a kernel, a line number and a file. */
    return g_strdup_printf (_ ("%1$s · line %2$s of %3$s"), kernel, line, file);
  /* Translators: a kernel or a file, and a line number. */
  return g_strdup_printf (_ ("%1$s · line %2$s"), has_part (location, WG_LOCATION_KERNEL) ? kernel : file,
                          line);
}

WgSelection *
wg_finding_location_to_selection (const WgFindingLocation *location, guint scope_mask)
{
  static const char *const scope_sources[] = { WG_SELECTION_SOURCE_RUNS, WG_DIMENSION_DEVICE,
                                               WG_DIMENSION_MODEL, WG_DIMENSION_GROUP,
                                               WG_DIMENSION_CONDITION };
  /* The predicate of each view. Parts @first to @last of @location give its leading values; the remaining
   * dimensions match any value. */
  const struct
  {
    const char *source;
    const char *const *dimensions;
    WgLocationPart first, last;
  } views[] = {
    { WG_SELECTION_SOURCE_KERNELS, WG_NAMES (WG_DIMENSION_FAMILY, WG_DIMENSION_KERNEL), WG_LOCATION_FAMILY,
      WG_LOCATION_KERNEL },
    { WG_SELECTION_SOURCE_SOURCE_LINES, WG_NAMES (WG_DIMENSION_SOURCE_FILE, WG_DIMENSION_SOURCE_LINE),
      WG_LOCATION_SOURCE_FILE, WG_LOCATION_SOURCE_LINE },
    { WG_SELECTION_SOURCE_CODE_LINES, WG_NAMES (WG_DIMENSION_FILE, WG_DIMENSION_LINE), WG_LOCATION_FILE,
      WG_LOCATION_LINE },
    { WG_SELECTION_SOURCE_OUTCOMES, WG_NAMES (WG_DIMENSION_OPCODE, WG_DIMENSION_SEVERITY), WG_LOCATION_OPCODE,
      WG_LOCATION_OPCODE },
    { WG_SELECTION_SOURCE_BITS,
      WG_NAMES (WG_DIMENSION_REGISTER_TYPE, WG_DIMENSION_FIELD, WG_DIMENSION_BIT, WG_DIMENSION_SEVERITY),
      WG_LOCATION_REGISTER_TYPE, WG_LOCATION_FIELD },
  };
  WgSelection *selection = wg_selection_new ();

  for (guint part = 0; part < G_N_ELEMENTS (scope_sources); part++)
    if ((scope_mask >> part & 1) != 0)
      wg_selection_set_predicate (selection, wg_predicate_new_equal (scope_sources[part],
                                                                     wg_finding_location_dimensions[part],
                                                                     location->parts[part]));
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      WgCondition term[] = { WG_ANY, WG_ANY, WG_ANY, WG_ANY };
      WgPredicate *predicate;

      if (!has_part (location, views[i].last))
        continue;
      for (guint part = views[i].first; part <= views[i].last; part++)
        term[part - views[i].first] = WG_EQUAL (location->parts[part]);
      predicate = wg_predicate_new (views[i].source, views[i].dimensions);
      wg_predicate_add_term (predicate, term);
      wg_selection_set_predicate (selection, predicate);
    }
  return selection;
}

WgLocationSums *
wg_location_sums_new (void)
{
  WgLocationSums sums = { wg_tuples_new (WG_N_LOCATION_PARTS), g_array_new (FALSE, TRUE, sizeof (double)) };

  return g_memdup2 (&sums, sizeof sums);
}

void
wg_location_sums_free (WgLocationSums *sums)
{
  wg_tuples_free (sums->locations);
  g_array_unref (sums->sums);
  g_free (sums);
}

double *
wg_location_sums_get (WgLocationSums *sums, WgFindingLocation location)
{
  guint index = wg_tuples_add (sums->locations, location.parts);

  g_array_set_size (sums->sums, sums->locations->length * WG_N_LOCATION_SUMS);
  return &g_array_index (sums->sums, double, index *WG_N_LOCATION_SUMS);
}
