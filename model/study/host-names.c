#include "model/study/host-names.h"

#include "model/base/intern.h"

#define ALIAS_PREFIX "host-"
#define ALIAS_DIGITS 4
#define ALIAS_LENGTH (strlen (ALIAS_PREFIX) + ALIAS_DIGITS)

/* The excluded names are common values of PyTorch's worker_name, as in "rank_0". */
#define HOST_PATTERN "^(?!(?:rank|worker|gpu|device|step|epoch|run)_)[a-z0-9][a-z0-9.-]*"
#define PYTORCH_PATTERN HOST_PATTERN "_\\d+(?:\\.[a-z_]+)?\\.\\d{10,}\\.pt\\.trace\\.json"
#define ROCPROF_PATTERN                                                                                      \
  "^\\d+_(?:results\\.(?:db|json|pftrace)|(?:agent_info|counter_collection|\\w+_(?:trace|stats))\\.csv)"

static gboolean
matches_pattern (const char *name, GRegex **regex, const char *pattern)
{
  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
  return g_regex_match (*regex, name, 0, NULL);
}

gboolean
wg_starts_with_host_alias (const char *name)
{
  return g_str_has_prefix (name, ALIAS_PREFIX)
         && strspn (name + strlen (ALIAS_PREFIX), "0123456789abcdef") == ALIAS_DIGITS
         && (name[ALIAS_LENGTH] == '\0' || name[ALIAS_LENGTH] == '_');
}

/* Returns @name with an alias for its first @host_length bytes. */
static const char *
replace_host (const char *name, gsize host_length)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, name, (gssize) host_length);
  g_autofree char *alias = g_strdup_printf (ALIAS_PREFIX "%.*s%s", ALIAS_DIGITS, digest, name + host_length);

  return wg_intern_text (wg_starts_with_host_alias (name) ? name : alias);
}

static gboolean
is_pytorch_trace_name (const char *file_name)
{
  static GRegex *regex;

  return strstr (file_name, ".pt.trace.") != NULL && matches_pattern (file_name, &regex, PYTORCH_PATTERN);
}

const char *
wg_redact_host_in_file_name (const char *file_name)
{
  return is_pytorch_trace_name (file_name) ? replace_host (file_name, strcspn (file_name, "_"))
                                           : wg_intern_text (file_name);
}

const char *
wg_redact_host_in_directory_name (const char *directory_name, const char *file_name)
{
  static GRegex *rocprof_regex, *host_regex;
  const char *alias;

  if (directory_name == NULL
      || !(
          is_pytorch_trace_name (file_name)
          || (g_ascii_isdigit (file_name[0]) && matches_pattern (file_name, &rocprof_regex, ROCPROF_PATTERN)))
      || !matches_pattern (directory_name, &host_regex, HOST_PATTERN "$"))
    return wg_intern_text (directory_name);
  alias = replace_host (directory_name, strlen (directory_name));
  return !is_pytorch_trace_name (file_name)
                 || g_str_has_prefix (wg_redact_host_in_file_name (file_name), alias)
             ? alias
             : wg_intern_text (directory_name);
}

const char *
wg_skip_host_alias (const char *file_name)
{
  return wg_starts_with_host_alias (file_name) && is_pytorch_trace_name (file_name)
             ? file_name + ALIAS_LENGTH + 1
             : file_name;
}

const char *
wg_find_host_alias (GHashTable *aliases, const char *directory_name)
{
  const char *alias = directory_name != NULL && g_hash_table_size (aliases) > 0
                          ? replace_host (directory_name, strlen (directory_name))
                          : NULL;

  return g_hash_table_contains (aliases, alias) ? alias : directory_name;
}
