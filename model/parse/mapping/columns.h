/* The standard columns of a CSV campaign, and their header names. */
#pragma once

#include "model/parse/batch/column-schema.h"
#include "model/parse/mapping/table-preview.h"

typedef struct
{
  const char *name;           /* the NAME of --column */
  const char *label;          /* display label; translate with _() */
  const char *const *headers; /* recognized header names, in order of preference */
  WgColumnRole role; /* WG_COLUMN_ROLE_NONE for a column that counts the runs of the outcome class @name */
  guint group;       /* see WgColumnSpec */
} WgCampaignColumn;

/* Terminated by an entry whose name is NULL. */
extern const WgCampaignColumn wg_campaign_columns[];

const WgCampaignColumn *wg_campaign_column_find (const char *name);

static inline gboolean
wg_campaign_column_is_count (const WgCampaignColumn *column)
{
  return column != NULL && column->role == WG_COLUMN_ROLE_NONE;
}

static inline gboolean
wg_campaign_column_is_label (const WgCampaignColumn *column)
{
  return column != NULL && (column->role == WG_COLUMN_ROLE_TEXT || column->role == WG_COLUMN_ROLE_INTEGER);
}

/* Returns @header in lower case and Unicode form NFKC, with spaces instead of punctuation. */
char *wg_header_normalize (const char *header);

/* Returns the count column for @header, such as "due" for "Hang", or NULL. */
const WgCampaignColumn *wg_campaign_column_find_count (const char *header);

/* Returns TRUE if @line is unambiguously a campaign header: it has an outcome column, or count columns for
 * two classes. */
gboolean wg_line_is_campaign_header (WgSpan line);

/* Returns @header without its bracketed unit suffix, which is stored in @unit. */
WgSpan wg_header_strip_unit (const char *header, WgUnit *unit);
