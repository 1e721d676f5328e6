/* Nests ranges and attributes launches in one pass over the ranges in order of start time. */
#include "model/parse/trace/range-sort.h"
#include "model/parse/trace/trace-private.h"

#define MAX_PATH_DEPTH 32

/* Ranges of different types may overlap without nesting, so each type has its own stack. */
typedef enum
{
  STACK_ALL,
  STACK_ANNOTATIONS,
  STACK_OPERATORS,
  STACK_USER_FUNCTIONS,
  N_STACKS
} StackType;

typedef struct
{
  gint64 end;
  guint32 range;
  guint32 path; /* of an annotation: index in Sweep.paths */
} OpenRange;

typedef struct
{
  OpenRange *elements;
  guint length, capacity;
} Stack;

typedef struct Thread
{
  Stack stacks[N_STACKS];
  struct Thread *main_thread; /* of its process: the thread whose ID is the process ID, else the first */
  Stack process_annotations, steps; /* used only in a main thread */
} Thread;

/* A sequence of nested annotation names. */
typedef struct
{
  guint32 parent, depth;
  WgValue name;
  WgValue text; /* missing until a launch needs it */
} Path;

typedef struct
{
  WgTrace *trace;
  WgAttribution *attribution;
  Thread *threads;
  WgTuples *path_keys; /* (parent, name) of each path */
  GArray *paths;       /* Path; index 0 is the empty path */
  guint32 last_dimensions;
} Sweep;

static void
push_range (Stack *stack, OpenRange range)
{
  if (stack->length == stack->capacity)
    stack->elements = g_renew (OpenRange, stack->elements, stack->capacity = 2 * stack->capacity + 4);
  stack->elements[stack->length++] = range;
}

/* Pops the ranges that end before @time. Returns the top of @stack, whose range is WG_NO_RANGE if it is
 * empty. */
static OpenRange
pop_ranges_before (Stack *stack, gint64 time)
{
  while (stack->length > 0 && stack->elements[stack->length - 1].end < time)
    stack->length--;
  return stack->length > 0 ? stack->elements[stack->length - 1] : (OpenRange){ .range = WG_NO_RANGE };
}

/* Returns the most recently started range of @stack that is open at the start of @range. A range that ends
 * exactly then contains only a @range without duration. */
static OpenRange
find_innermost (Stack *stack, const WgTraceRange *range)
{
  return pop_ranges_before (stack, range->start + (range->end > range->start));
}

static guint32
add_path (Sweep *sweep, guint32 parent, const WgTraceRange *annotation)
{
  Path path = { parent, g_array_index (sweep->paths, Path, parent).depth + 1,
                wg_trace_get_name (sweep->trace, annotation->name)->text };
  guint index;

  if (path.depth > MAX_PATH_DEPTH)
    return parent;
  /* All steps share one path: "ProfilerStep#3" becomes "ProfilerStep". */
  if (annotation->type == WG_RANGE_STEP)
    path.name = wg_value_from_span (
        (WgSpan){ wg_value_to_text (path.name), strcspn (wg_value_to_text (path.name), "#") });
  index = wg_tuples_add (sweep->path_keys, (WgValue[]){ wg_value_from_integer (parent), path.name });
  if (index == sweep->paths->len)
    g_array_append_val (sweep->paths, path);
  return index;
}

static WgValue
get_path_text (Sweep *sweep, guint32 index)
{
  Path *path = &g_array_index (sweep->paths, Path, index);
  g_autofree char *text = NULL;

  if (path->depth <= 1)
    return path->name;
  if (path->text == WG_VALUE_MISSING && sweep->trace->n_name_bytes <= WG_MAX_TRACE_NAME_BYTES)
    {
      text = g_strconcat (wg_value_to_text (get_path_text (sweep, path->parent)), WG_RANGE_PATH_SEPARATOR,
                          wg_value_to_text (path->name), NULL);
      sweep->trace->n_name_bytes += strlen (text);
      path->text = wg_value_from_text (text);
    }
  return path->text;
}

/* Like find_innermost(), but uses the stack of the main thread if that of @thread is empty. */
static OpenRange
find_inherited (const Sweep *sweep, Thread *thread, StackType type, const WgTraceRange *range)
{
  OpenRange innermost = find_innermost (&thread->stacks[type], range);

  return innermost.range == WG_NO_RANGE && sweep->trace->scope == WG_ATTRIBUTE_BY_PROCESS
             ? find_innermost (&thread->main_thread->stacks[type], range)
             : innermost;
}

static void
open_range (Sweep *sweep, guint32 index)
{
  const WgTraceRange *range = wg_trace_get_range (sweep->trace, index);
  Thread *thread = &sweep->threads[range->thread];
  OpenRange opened = { range->end, index };

  sweep->attribution->parents[index] = pop_ranges_before (&thread->stacks[STACK_ALL], range->end).range;
  push_range (&thread->stacks[STACK_ALL], opened);
  if (range->type <= WG_RANGE_ANNOTATION)
    {
      opened.path = add_path (sweep, find_inherited (sweep, thread, STACK_ANNOTATIONS, range).path, range);
      push_range (&thread->stacks[STACK_ANNOTATIONS], opened);
      if (sweep->trace->scope == WG_ATTRIBUTE_BY_PROCESS)
        push_range (&thread->main_thread->process_annotations, opened);
      if (range->type == WG_RANGE_STEP)
        push_range (&thread->main_thread->steps, opened);
    }
  else if (range->type == WG_RANGE_OPERATOR)
    push_range (&thread->stacks[STACK_OPERATORS], opened);
  else if (wg_trace_get_name (sweep->trace, range->name)->source_file != WG_VALUE_MISSING)
    push_range (&thread->stacks[STACK_USER_FUNCTIONS], opened);
}

static const WgTraceName *
get_range_name (const WgTrace *trace, OpenRange open)
{
  return wg_trace_get_name (trace,
                            open.range != WG_NO_RANGE ? wg_trace_get_range (trace, open.range)->name : 0);
}

/* Consecutive calls usually have equal @values. */
static guint32
add_call_dimensions (Sweep *sweep, const WgValue values[WG_N_CALL_DIMENSIONS])
{
  WgTuples *dimensions = sweep->attribution->dimensions;

  if (memcmp (wg_tuples_get (dimensions, sweep->last_dimensions), values,
              WG_N_CALL_DIMENSIONS * sizeof *values)
      != 0)
    sweep->last_dimensions = wg_tuples_add (dimensions, values);
  return sweep->last_dimensions;
}

static WgCall
describe_call (Sweep *sweep, guint32 index)
{
  const WgTrace *trace = sweep->trace;
  const WgTraceRange *range = wg_trace_get_range (trace, index);
  Thread *thread = &sweep->threads[range->thread];
  OpenRange annotation = find_innermost (&thread->stacks[STACK_ANNOTATIONS], range);
  const WgTraceName *function =
      get_range_name (trace, find_inherited (sweep, thread, STACK_USER_FUNCTIONS, range));
  WgCall call = { index, WG_NO_RANGE };

  if (annotation.range == WG_NO_RANGE)
    {
      annotation = find_innermost (&thread->main_thread->process_annotations, range);
      call.foreign_range = annotation.range;
    }
  else if (trace->scope == WG_ATTRIBUTE_BY_PROCESS && thread != thread->main_thread)
    call.foreign_range = find_innermost (&thread->main_thread->stacks[STACK_ANNOTATIONS], range).range;
  call.dimensions = add_call_dimensions (
      sweep,
      (WgValue[WG_N_CALL_DIMENSIONS]){
          [WG_CALL_API] = wg_trace_get_name (trace, range->type == WG_RANGE_API_CALL ? range->name : 0)->text,
          [WG_CALL_OPERATOR] =
              get_range_name (trace, find_innermost (&thread->stacks[STACK_OPERATORS], range))->text,
          [WG_CALL_RANGE] = get_range_name (trace, annotation)->text,
          [WG_CALL_RANGE_PATH] = get_path_text (sweep, annotation.path),
          [WG_CALL_STEP] = get_range_name (trace, find_innermost (&thread->main_thread->steps, range))->text,
          [WG_CALL_SOURCE_FILE] = function->source_file,
          [WG_CALL_SOURCE_LINE] = function->source_line,
          [WG_CALL_PROCESS] = wg_tuples_get (trace->threads, range->thread)[0],
          [WG_CALL_THREAD] = wg_tuples_get (trace->threads, range->thread)[1],
      });
  return call;
}

/* Of nested calls with one correlation ID, such as a runtime call and its driver call, the outermost is used.
 */
static void
attribute_call (Sweep *sweep, guint32 index)
{
  const WgTraceRange *range = wg_trace_get_range (sweep->trace, index);
  guint call_index = wg_correlation_index_find (sweep->trace->correlation_ids, range->correlation_id);
  WgCall *call = &sweep->attribution->calls[call_index];

  if (call_index == 0 || call->is_ambiguous)
    return;
  if (call->range == WG_NO_RANGE)
    *call = describe_call (sweep, index);
  else if (sweep->threads[wg_trace_get_range (sweep->trace, call->range)->thread].main_thread
           != sweep->threads[range->thread].main_thread)
    *call = (WgCall){ WG_NO_RANGE, WG_NO_RANGE, .is_ambiguous = TRUE };
}

static Thread *
create_threads (const WgTuples *ids)
{
  Thread *threads = g_new0 (Thread, ids->length);
  g_autoptr (WgTuples) processes = wg_tuples_new (1);
  g_autofree guint *first_threads = g_new0 (guint, ids->length);

  for (guint i = 0; i < ids->length; i++)
    {
      WgValue process_id = wg_tuples_get (ids, i)[0];
      guint main_index = wg_tuples_find (ids, (WgValue[]){ process_id, process_id });
      guint n_processes = processes->length, process = wg_tuples_add (processes, &process_id);

      if (process == n_processes)
        first_threads[process] = i;
      threads[i].main_thread = &threads[main_index != WG_NOT_FOUND ? main_index : first_threads[process]];
    }
  return threads;
}

static void
free_threads (Thread *threads, guint n_threads)
{
  for (guint i = 0; i < n_threads; i++)
    {
      for (int type = 0; type < N_STACKS; type++)
        g_free (threads[i].stacks[type].elements);
      g_free (threads[i].process_annotations.elements);
      g_free (threads[i].steps.elements);
    }
  g_free (threads);
}

void
wg_trace_attribute_launches (WgTrace *trace, WgAttribution *attribution)
{
  g_autoptr (WgTuples) path_keys = wg_tuples_new (2);
  g_autoptr (GArray) paths = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Path)), 1);
  Sweep sweep = { trace, attribution, create_threads (trace->threads), path_keys, paths };

  for (guint i = 0; i < trace->ranges->len; i++)
    wg_trace_get_range (trace, i)->end = MIN (wg_trace_get_range (trace, i)->end, trace->max_time);
  wg_sort_ranges ((WgTraceRange *) trace->ranges->data, trace->ranges->len);

  *attribution =
      (WgAttribution){ g_new (guint32, trace->ranges->len), g_new (WgCall, trace->correlation_ids->n_ids + 1),
                       wg_tuples_new (WG_N_CALL_DIMENSIONS) };
  wg_tuples_add (path_keys, (WgValue[2]){ WG_VALUE_MISSING });
  wg_tuples_add (attribution->dimensions, (WgValue[WG_N_CALL_DIMENSIONS]){ WG_VALUE_MISSING });
  for (guint i = 0; i <= trace->correlation_ids->n_ids; i++)
    attribution->calls[i] = (WgCall){ WG_NO_RANGE, WG_NO_RANGE };

  for (guint i = 0; i < trace->ranges->len; i++)
    {
      open_range (&sweep, i);
      attribute_call (&sweep, i);
    }
  free_threads (sweep.threads, trace->threads->length);
}

void
wg_attribution_clear (WgAttribution *attribution)
{
  g_free (attribution->parents);
  g_free (attribution->calls);
  g_clear_pointer (&attribution->dimensions, wg_tuples_free);
}
