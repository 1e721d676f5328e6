#include "model/analysis/glossary.h"

#include <glib/gi18n.h>

#include "model/analysis/glossary-metrics.h"

#define RANKS_PER_GROUP 1000

/* Either member may be NULL. */
typedef struct
{
  const WgGlossaryGroup *group;
  const WgGlossaryTerm *term;
} GlossaryMatch;

static GlossaryMatch
find_term_by_name (const char *name)
{
  for (const WgGlossaryGroup *group = wg_glossary_groups; group->label != NULL; group++)
    for (const WgGlossaryTerm *term = group->terms; term < group->terms + group->n_terms; term++)
      if (g_strcmp0 (term->name, name) == 0)
        return (GlossaryMatch){ group, term };
  return (GlossaryMatch){ NULL };
}

static GlossaryMatch
find_term_by_pattern (const char *lowercase_name)
{
  for (const WgGlossaryGroup *group = wg_glossary_groups; group->label != NULL; group++)
    for (const WgGlossaryTerm *term = group->terms; term < group->terms + group->n_terms; term++)
      if (term->patterns != NULL && wg_text_matches_any_glob (lowercase_name, term->patterns))
        return (GlossaryMatch){ group, term };
  for (const WgGlossaryGroup *group = wg_glossary_groups; group->label != NULL; group++)
    if (wg_text_matches_any_glob (lowercase_name, group->patterns))
      return (GlossaryMatch){ group };
  return (GlossaryMatch){ NULL };
}

static GlossaryMatch
search_glossary (const char *name)
{
  GlossaryMatch match = find_term_by_name (name);
  g_autofree char *lowercase_name = NULL;

  if (match.term != NULL)
    return match;
  lowercase_name = g_ascii_strdown (name, -1);
  return find_term_by_pattern (lowercase_name);
}

/* The matches are cached by name, because each metric catalog of a report looks up thousands of metrics. */
static GlossaryMatch
find_term (const WgMetric *metric)
{
  static GMutex mutex;
  static GHashTable *matches_by_name;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  const GlossaryMatch *cached_match;
  GlossaryMatch match;

  if (matches_by_name == NULL)
    matches_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  cached_match = g_hash_table_lookup (matches_by_name, metric->name);
  if (cached_match != NULL)
    return *cached_match;
  match = search_glossary (metric->name);
  g_hash_table_insert (matches_by_name, g_strdup (metric->name), g_memdup2 (&match, sizeof match));
  return match;
}

/* A column of a user's table is described by its header alone. If that equals the name of a glossary term,
 * such as "time" or "error", it need not have the meaning of the term. */
static gboolean
is_user_column (const WgMetric *metric)
{
  return metric->description == metric->name;
}

const char *
wg_metric_get_label (const WgMetric *metric)
{
  const WgGlossaryTerm *term = find_term (metric).term;
  g_autofree char *label_with_range = NULL;

  if (term == NULL || g_strcmp0 (term->name, metric->name) != 0 || is_user_column (metric))
    return metric->name;
  if (!term->is_fraction || g_strcmp0 (metric->unit, "%") == 0)
    return _ (term->label);
  /* Translators: the name of a metric that is given as a fraction. */
  label_with_range = g_strdup_printf (_ ("%s (0 to 1)"), _ (term->label));
  return wg_intern_text (label_with_range);
}

const char *
wg_metric_get_explanation (const WgMetric *metric)
{
  const WgGlossaryTerm *term = find_term (metric).term;

  if (is_user_column (metric))
    return NULL;
  return term != NULL ? _ (term->explanation) : metric->description;
}

const char *
wg_metric_get_caveat (const WgMetric *metric)
{
  const WgGlossaryTerm *term = find_term (metric).term;

  return term != NULL && term->caveat != NULL && !is_user_column (metric) ? _ (term->caveat) : NULL;
}

WgPolarity
wg_metric_get_polarity (const WgMetric *metric)
{
  const WgGlossaryTerm *term = find_term (metric).term;

  return term != NULL ? term->polarity : WG_POLARITY_NEUTRAL;
}

const char *
wg_metric_get_group (const WgMetric *metric)
{
  const WgGlossaryGroup *group = find_term (metric).group;

  return group != NULL ? _ (group->label) : _ ("Other");
}

guint
wg_metric_get_rank (const WgMetric *metric)
{
  GlossaryMatch match = find_term (metric);

  if (match.group == NULL)
    return G_MAXUINT;
  return (match.group - wg_glossary_groups) * RANKS_PER_GROUP
         + (match.term != NULL ? (gsize) (match.term - match.group->terms) : match.group->n_terms);
}
