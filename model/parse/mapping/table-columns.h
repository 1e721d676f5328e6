/* The role and unit of each column of a user's table: inferred from its preview, or set by the user. */
#pragma once

#include "model/parse/mapping/table-preview.h"

typedef enum
{
  WG_FIELD_ROLE_AUTOMATIC, /* a dimension; a numeric column is also a metric */
  WG_FIELD_ROLE_DIMENSION,
  WG_FIELD_ROLE_METRIC,
  WG_FIELD_ROLE_IGNORED,
  WG_N_FIELD_ROLES
} WgFieldRole;

typedef struct
{
  WgFieldRole role;
  const char *unit; /* interned; replaces the unit of the header; NULL if it is not set */
} WgFieldSettings;

typedef struct
{
  gboolean is_numeric;
  gboolean is_row_index;      /* has no header and counts the rows, as in the output of pandas */
  WgUnit unit;                /* of a cell that has no unit */
  const char *base_unit;      /* of the values; differs from unit.base if the cells have the unit */
  gboolean can_have_versions; /* no number of the preview excludes that the numeric column has versions */
} WgFieldType;

/* Returns the first table of @line_reader that has a header and rows, or NULL. See wg_table_preview_find().
 */
WgTablePreview *wg_table_preview_find_any (WgLineReader *line_reader);
/* Returns TRUE if @line is a header candidate with at least two names. */
gboolean wg_line_is_table_header (WgSpan line);
/* Returns TRUE if the first row of @preview contains the units of the columns instead of data. */
gboolean wg_table_preview_has_unit_row (const WgTablePreview *preview);

/* Returns TRUE if the header or the values of column @cell indicate labels such as "1.10", which are not
 * numbers. */
gboolean wg_table_preview_has_versions (const WgTablePreview *preview, guint cell);
/* Detects a version with three or more components, such as "2.0.1". */
gboolean wg_text_is_long_version (const char *text);
/* Returns TRUE if @number is missing, or can be a major version with a minor version of up to two digits. */
gboolean wg_number_can_be_version (double number);
/* Returns TRUE if column @cell has values such as "1.1" and "1.10", which differ only as text. */
gboolean wg_table_preview_has_colliding_numbers (const WgTablePreview *preview, guint cell);

WgFieldType wg_field_type_infer (const WgTablePreview *preview, guint cell, const WgFieldSettings *settings);
/* Parses @cell into the base unit of @type. Returns FALSE if it is not a number of that unit. */
gboolean wg_field_type_parse_cell (const WgFieldType *type, WgSpan cell, const WgDialect *dialect,
                                   double *value);

/* If @override is "dimension=HEADER", "metric=HEADER", "ignore=HEADER" or "unit:UNIT=HEADER", sets the
 * corresponding member of @settings and returns HEADER. Otherwise returns NULL. */
const char *wg_field_settings_parse_override (WgFieldSettings *settings, const char *override);
/* Appends the overrides that reproduce @settings for the column @header. */
void wg_field_settings_append_overrides (const WgFieldSettings *settings, const char *header,
                                         GPtrArray *overrides);
