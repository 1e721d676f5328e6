#include "model/base/parallel.h"

/* With fewer records, starting a thread costs more time than it saves. */
#define MIN_RECORDS_PER_WORKER 150000

/* One call of wg_run_workers(). */
typedef struct
{
  WgWorkFunc callback;
  gpointer data;
  guint n_workers, n_started, n_finished; /* the counts exclude worker 0, which is the calling thread */
  GCond finished;
} Job;

/* Protects every Job. It is static because a job is freed as soon as its last worker has released the lock.
 */
static GMutex job_lock;

guint
wg_count_workers (void)
{
  return MIN (g_get_num_processors (), WG_MAX_WORKERS);
}

static void
run_worker (gpointer data, gpointer pool_data)
{
  Job *job = data;
  guint worker;

  g_mutex_lock (&job_lock);
  worker = ++job->n_started;
  g_mutex_unlock (&job_lock);
  job->callback (worker, job->n_workers, job->data);
  g_mutex_lock (&job_lock);
  job->n_finished++;
  g_cond_signal (&job->finished);
  g_mutex_unlock (&job_lock);
}

void
wg_run_workers (guint n_workers, WgWorkFunc callback, gpointer data)
{
  /* The pool has no thread limit, because a worker may call this function and wait for other workers. */
  static GThreadPool *pool;
  Job job = { callback, data, n_workers };

  g_return_if_fail (n_workers >= 1 && n_workers <= WG_MAX_WORKERS);

  if (n_workers == 1)
    {
      callback (0, 1, data);
      return;
    }
  g_cond_init (&job.finished);
  g_mutex_lock (&job_lock);
  if (pool == NULL)
    pool = g_thread_pool_new (run_worker, NULL, -1, FALSE, NULL);
  for (guint i = 1; i < n_workers; i++)
    g_thread_pool_push (pool, &job, NULL);
  g_mutex_unlock (&job_lock);

  callback (0, n_workers, data);

  g_mutex_lock (&job_lock);
  while (job.n_finished < n_workers - 1)
    g_cond_wait (&job.finished, &job_lock);
  g_mutex_unlock (&job_lock);
  g_cond_clear (&job.finished);
}

typedef struct
{
  guint64 n_records;
  WgRangeFunc callback;
  gpointer data;
} RangeJob;

static void
run_range_job (guint worker, guint n_workers, gpointer data)
{
  const RangeJob *job = data;

  job->callback (worker, job->n_records * worker / n_workers, job->n_records * (worker + 1) / n_workers,
                 job->data);
}

guint
wg_count_range_workers (guint n_records)
{
  return n_records < 2 * MIN_RECORDS_PER_WORKER
             ? 1
             : MIN (wg_count_workers (), n_records / MIN_RECORDS_PER_WORKER);
}

guint
wg_process_ranges_in_parallel (guint n_records, WgRangeFunc callback, gpointer data)
{
  guint n_workers = wg_count_range_workers (n_records);

  wg_run_workers (n_workers, run_range_job, &(RangeJob){ n_records, callback, data });
  return n_workers;
}
