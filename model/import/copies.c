#include "model/import/copies.h"

#include <glib/gi18n.h>

#include "model/store/compare.h"
#include "model/study/parameters/file-paths.h"
#include "model/study/study.h"

/* Independent campaigns with fewer records than this can be equal by chance. */
#define MIN_DISTINCTIVE_RECORDS 20

/* A file with results. */
typedef struct
{
  guint index;          /* in the array of files */
  const WgFile *file;   /* NULL once it is omitted */
  char *original_path;  /* without the markers of backups, archives and compression */
  guint n_copy_markers; /* the number of path components that denote a backup or an archive */
  guint64 n_records;
} Candidate;

typedef struct
{
  /* Returns a key that is equal for a file and its copies, or NULL. */
  char *(*build_key) (const Candidate *candidate);
  /* @original is the preferred candidate among those with the key of @candidate. */
  gboolean (*is_copy) (const Candidate *candidate, const Candidate *original);
} CopyRule;

/* These match within one path component. */
typedef struct
{
  GRegex *copy_marker, *compression_suffix;
} NamePatterns;

#define COPY_WORD "(?:copy|backup|bak|kopie|copie|copia)"
#define COPY_MARKER_PATTERN                                                                                  \
  "^(?:copy of |" COPY_WORD "s?$)"                                                                           \
  "|(?:\\.~\\d+~|~+|\\.(?:old|orig|save|bak\\d*|zip|tgz|tar))$"                                              \
  "|(?:[ _.-]+" COPY_WORD "(?:[ _-]?\\d+| \\(\\d+\\))?| ?\\((?:\\d+|[a-z0-9 ]*copy[ 0-9]*)\\))(?=\\.|$)"
#define COMPRESSION_SUFFIX_PATTERN "\\.(?:gz|xz|bz2|zst)(?=\\.|~|$)"

static void
clear_candidate (gpointer data)
{
  g_free (((Candidate *) data)->original_path);
}

/* Appends @component without its markers to @path. Returns TRUE if it denotes a backup or an archive. */
static gboolean
append_original_name (GString *path, const char *component, const NamePatterns *patterns)
{
  g_autofree char *name =
      g_regex_replace_literal (patterns->compression_suffix, component, -1, 0, "", 0, NULL);
  g_autofree char *original_name = g_regex_replace_literal (patterns->copy_marker, name, -1, 0, "", 0, NULL);

  if (original_name[0] != '\0')
    g_string_append (g_string_append_c (path, '/'), original_name);
  return !g_str_equal (name, original_name);
}

/* The result for the directory of the previous file, which most files share. */
typedef struct
{
  char *path;
  GString *original_path;
  guint n_copy_markers;
} DirectoryCache;

static void
update_directory_cache (DirectoryCache *cache, const WgFile *file, const NamePatterns *patterns)
{
  g_autoptr (GFile) directory = file->location != NULL ? g_file_get_parent (file->location) : NULL;
  g_autofree char *path = directory != NULL ? g_file_get_parse_name (directory)
                                            : g_strdup_printf (WG_RUN_KEY_PREFIX_FORMAT, file->directory_id);
  g_auto (GStrv) components = NULL;

  if (g_strcmp0 (path, cache->path) == 0)
    return;
  components = g_strsplit_set (path, "/" G_DIR_SEPARATOR_S, -1);
  g_free (cache->path);
  cache->path = g_steal_pointer (&path);
  cache->n_copy_markers = 0;
  g_string_truncate (cache->original_path, 0);
  for (char **component = components; *component != NULL; component++)
    cache->n_copy_markers += append_original_name (cache->original_path, *component, patterns);
}

static GArray *
list_candidates (const GPtrArray *files)
{
  g_autoptr (GRegex) copy_marker = g_regex_new (COPY_MARKER_PATTERN, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) compression_suffix =
      g_regex_new (COMPRESSION_SUFFIX_PATTERN, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  NamePatterns patterns = { copy_marker, compression_suffix };
  g_autoptr (GString) original_directory = g_string_new (NULL);
  DirectoryCache directory = { NULL, original_directory };
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint i = 0; i < files->len; i++)
    {
      Candidate candidate = { i, files->pdata[i], .n_records = wg_file_count_records (files->pdata[i]) };
      GString *path;

      if (candidate.n_records == 0)
        continue;
      update_directory_cache (&directory, candidate.file, &patterns);
      path = g_string_new (original_directory->str);
      candidate.n_copy_markers =
          directory.n_copy_markers + append_original_name (path, candidate.file->name, &patterns);
      candidate.original_path = g_string_free (path, FALSE);
      g_array_append_val (candidates, candidate);
    }
  g_free (directory.path);
  return candidates;
}

static char *
build_file_id_key (const Candidate *candidate)
{
  return candidate->file->location != NULL ? wg_location_query_file_id (candidate->file->location) : NULL;
}

static gboolean
is_link (const Candidate *candidate, const Candidate *original)
{
  return TRUE;
}

static char *
build_path_key (const Candidate *candidate)
{
  return g_strdup (candidate->original_path);
}

static gboolean
is_backup (const Candidate *candidate, const Candidate *original)
{
  return wg_file_is_prefix_of (candidate->file, original->file);
}

static char *
build_content_key (const Candidate *candidate)
{
  return g_strdup_printf ("%" G_GINT64_MODIFIER "x", wg_file_hash_records (candidate->file));
}

static guint
count_path_components (const char *path)
{
  guint count = 0;

  for (; *path != '\0'; path++)
    count += *path == '/';
  return count;
}

/* A simulator is deterministic, and campaigns with one seed can be, so equal records alone prove nothing.
 * The points of an experiment have equal depths: "plain/lud.csv" and "hardened/lud.csv". */
static gboolean
is_renamed_copy (const Candidate *candidate, const Candidate *original)
{
  gboolean has_same_name = candidate->file->name == original->file->name;
  gboolean has_same_depth =
      count_path_components (candidate->original_path) == count_path_components (original->original_path);
  gboolean is_campaign = wg_table_has_flag (candidate->file->tables->pdata[0], WG_TABLE_HAS_OUTCOMES);

  return (candidate->n_copy_markers > original->n_copy_markers
          || (is_campaign
              && (has_same_name ? !has_same_depth : candidate->n_records >= MIN_DISTINCTIVE_RECORDS)))
         && wg_file_is_prefix_of (candidate->file, original->file);
}

static char *
build_stem_key (const Candidate *candidate)
{
  return wg_table_has_flag (candidate->file->tables->pdata[0], WG_TABLE_HAS_MEASUREMENTS)
             ? wg_file_name_get_stem (candidate->original_path)
             : NULL;
}

/* As "timings.xlsx" beside "timings.csv". */
static gboolean
is_converted_copy (const Candidate *candidate, const Candidate *original)
{
  return candidate->file->format != original->file->format
         && wg_file_has_same_records (candidate->file, original->file);
}

static const CopyRule copy_rules[] = {
  { build_file_id_key, is_link },
  { build_path_key, is_backup },
  { build_stem_key, is_converted_copy },
  { build_content_key, is_renamed_copy },
};

/* Prefers more records, a path that does not denote a copy, and a file that can be reloaded. Of two versions
 * of one path, it prefers the uncompressed one. */
static gboolean
is_preferred (const Candidate *a, const Candidate *b)
{
  if (a->n_records != b->n_records)
    return a->n_records > b->n_records;
  if (a->n_copy_markers != b->n_copy_markers)
    return a->n_copy_markers < b->n_copy_markers;
  if ((a->file->location == NULL) != (b->file->location == NULL))
    return a->file->location != NULL;
  return g_str_has_prefix (b->file->name, a->file->name) && a->file->name != b->file->name;
}

static void
omit_copy (GPtrArray *files, Candidate *copy, const Candidate *original)
{
  g_autofree char *original_name =
      original->file->directory_id != copy->file->directory_id && original->file->directory_name != NULL
          ? g_strconcat (original->file->directory_name, "/", original->file->name, NULL)
          : g_strdup (original->file->name);

  wg_notes_add (wg_files_skip_at (files, copy->index)->notes, 0,
                copy->n_records < original->n_records
                    ? _ ("This file is omitted, because it is an older version of %s")
                    : _ ("This file is omitted, because it is a copy of %s"),
                original_name);
  copy->file = NULL;
}

static void
apply_rule (const CopyRule *rule, GArray *candidates, GPtrArray *files)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_full (candidates->len, g_free);
  g_autoptr (GHashTable) original_by_key = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);
      char *key = candidate->file != NULL ? rule->build_key (candidate) : NULL;
      const Candidate *original = key != NULL ? g_hash_table_lookup (original_by_key, key) : NULL;

      g_ptr_array_add (keys, key);
      if (key != NULL && (original == NULL || is_preferred (candidate, original)))
        g_hash_table_insert (original_by_key, key, candidate);
    }
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);
      const Candidate *original =
          keys->pdata[i] != NULL ? g_hash_table_lookup (original_by_key, keys->pdata[i]) : candidate;

      if (original != candidate && rule->is_copy (candidate, original))
        omit_copy (files, candidate, original);
    }
}

void
wg_omit_copies (GPtrArray *files)
{
  g_autoptr (GArray) candidates = files->len > 1 ? list_candidates (files) : NULL;

  for (gsize i = 0; candidates != NULL && candidates->len > 1 && i < G_N_ELEMENTS (copy_rules); i++)
    apply_rule (&copy_rules[i], candidates, files);
}
