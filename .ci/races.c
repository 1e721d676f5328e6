/* Annotates GLib's synchronisation functions for ThreadSanitizer, which cannot observe them because GLib is
 * not instrumented. */
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

__typeof__ (g_mutex_lock) __real_g_mutex_lock, __wrap_g_mutex_lock;
__typeof__ (g_mutex_unlock) __real_g_mutex_unlock, __wrap_g_mutex_unlock;
__typeof__ (g_cond_wait) __real_g_cond_wait, __wrap_g_cond_wait;
__typeof__ (g_cond_wait_until) __real_g_cond_wait_until, __wrap_g_cond_wait_until;
__typeof__ (g_once_init_enter) __real_g_once_init_enter, __wrap_g_once_init_enter;
__typeof__ (g_once_init_leave) __real_g_once_init_leave, __wrap_g_once_init_leave;

void
__wrap_g_mutex_lock (GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

void
__wrap_g_cond_wait (GCond *condition, GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_cond_wait (condition, mutex);
  __tsan_acquire (mutex);
}

gboolean
__wrap_g_cond_wait_until (GCond *condition, GMutex *mutex, gint64 end_time)
{
  gboolean is_signalled;

  __tsan_release (mutex);
  is_signalled = __real_g_cond_wait_until (condition, mutex, end_time);
  __tsan_acquire (mutex);
  return is_signalled;
}

gboolean
__wrap_g_once_init_enter (volatile void *location)
{
  gboolean is_first = __real_g_once_init_enter (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void
__wrap_g_once_init_leave (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  __real_g_once_init_leave (location, result);
}

/* Wrappers that order the submission of pool items and tasks before their execution and completion. */

__typeof__ (g_thread_pool_new) __real_g_thread_pool_new, __wrap_g_thread_pool_new;
__typeof__ (g_thread_pool_push) __real_g_thread_pool_push, __wrap_g_thread_pool_push;
__typeof__ (g_thread_pool_free) __real_g_thread_pool_free, __wrap_g_thread_pool_free;
__typeof__ (g_task_new) __real_g_task_new, __wrap_g_task_new;
__typeof__ (g_task_run_in_thread) __real_g_task_run_in_thread, __wrap_g_task_run_in_thread;

typedef struct
{
  GFunc function;
  gpointer data;
} PoolClosure;

static void
run_pool_function (gpointer item, gpointer data)
{
  PoolClosure *closure = data;

  __tsan_acquire (item);
  closure->function (item, closure->data);
  __tsan_release (closure);
}

GThreadPool *
__wrap_g_thread_pool_new (GFunc function, gpointer data, int n_threads, gboolean is_exclusive, GError **error)
{
  PoolClosure *closure = g_new (PoolClosure, 1);

  *closure = (PoolClosure){ function, data };
  return __real_g_thread_pool_new (run_pool_function, closure, n_threads, is_exclusive, error);
}

gboolean
__wrap_g_thread_pool_push (GThreadPool *pool, gpointer item, GError **error)
{
  __tsan_release (item);
  return __real_g_thread_pool_push (pool, item, error);
}

void
__wrap_g_thread_pool_free (GThreadPool *pool, gboolean is_immediate, gboolean should_wait)
{
  PoolClosure *closure = pool->user_data;

  __real_g_thread_pool_free (pool, is_immediate, should_wait);
  __tsan_acquire (closure);
  if (should_wait)
    g_free (closure);
}

static void
invoke_callback (GObject *source, GAsyncResult *task, gpointer data)
{
  GAsyncReadyCallback callback = g_object_get_data (G_OBJECT (task), "callback");

  __tsan_acquire (task);
  if (callback != NULL)
    callback (source, task, data);
}

GTask *
__wrap_g_task_new (gpointer source, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = __real_g_task_new (source, cancellable, invoke_callback, data);

  g_object_set_data (G_OBJECT (task), "callback", callback);
  return task;
}

static void
run_task_function (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  __tsan_acquire (task);
  ((GTaskThreadFunc) g_object_get_data (G_OBJECT (task), "function")) (task, source, data, cancellable);
  __tsan_release (task);
}

void
__wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc function)
{
  g_object_set_data (G_OBJECT (task), "function", function);
  __tsan_release (task);
  __real_g_task_run_in_thread (task, run_task_function);
}

__typeof__ (g_task_return_boolean) __real_g_task_return_boolean, __wrap_g_task_return_boolean;
__typeof__ (g_task_return_pointer) __real_g_task_return_pointer, __wrap_g_task_return_pointer;
__typeof__ (g_task_return_error) __real_g_task_return_error, __wrap_g_task_return_error;

void
__wrap_g_task_return_boolean (GTask *task, gboolean result)
{
  __tsan_release (task);
  __real_g_task_return_boolean (task, result);
}

void
__wrap_g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify destroy)
{
  __tsan_release (task);
  __real_g_task_return_pointer (task, result, destroy);
}

void
__wrap_g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (task);
  __real_g_task_return_error (task, error);
}

/* Orders every release of a reference-counted box before the clear function, which the last release calls. */

__typeof__ (g_atomic_rc_box_release_full) __real_g_atomic_rc_box_release_full,
    __wrap_g_atomic_rc_box_release_full;

static _Thread_local GDestroyNotify clear_function;

static void
clear_box (gpointer box)
{
  __tsan_acquire (box);
  clear_function (box);
}

void
__wrap_g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  __tsan_release (box);
  clear_function = clear;
  __real_g_atomic_rc_box_release_full (box, clear_box);
}
