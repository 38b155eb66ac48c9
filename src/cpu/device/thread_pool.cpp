#include "cpu/device/thread_pool.h"

#include <atomic>
#include <chrono>
#include <exception>
#include <thread>

#include "core/float_mode.h"
#include "cpu/device/host.h"
#include "runtime/fork_safe_mutex.h"
#include "runtime/once.h"
#include "runtime/settings.h"
#include "runtime/threads.h"

namespace foothill::cpu {
namespace {

// Waking a thread takes tens of microseconds, and a kernel's phases follow each other sooner than that.
// So a thread watches for a while before it sleeps, though it yields to any that needs its core.
template <class Condition>
bool SpinUntil(const Condition& condition) {
  constexpr std::chrono::microseconds kPatience(200);
  constexpr int kChecksPerYield = 128;
  const auto start = std::chrono::steady_clock::now();
  do {
    for (int check = 0; check < kChecksPerYield; ++check, Pause()) {
      if (condition()) return true;
    }
    std::this_thread::yield();
  } while (std::chrono::steady_clock::now() - start < kPatience);
  return false;
}

// Lives on its caller's stack.
struct Job {
  void Work(int worker) noexcept {
    try {
      for (int64_t task = next_task++; task < tasks; task = next_task++) function(body, task, worker);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
      next_task = tasks;
    }
  }

  bool WantsHelp() const { return joined < workers && next_task < tasks; }

  TaskFunction function;
  const void* body;
  int64_t tasks;
  int workers;
  int joined = 1;  // The caller is worker 0.
  Job* next = nullptr;
  std::atomic<int64_t> next_task = 0;
  std::atomic<int> helpers = 0;  // Still working. Once it is 0 the caller may return, so touch nothing after.
  std::atomic<bool> failed = false;
  std::exception_ptr failure = nullptr;
};

class Pool {
 public:
  void Run(Job& job) {
    Post(job);
    job.Work(0);
    Withdraw(job);
    const auto finished = [&] { return job.helpers == 0; };
    if (!SpinUntil(finished)) {
      Lock lock = mutex_.Lock();
      while (!finished()) helper_left_.Wait(lock);
    }
    if (job.failure) std::rethrow_exception(job.failure);
  }

 private:
  void Post(Job& job) {
    Lock lock = mutex_.Lock();
    job.next = jobs_;
    jobs_ = &job;
    Grow(job.workers - 1);
    ++posts_;
    lock.unlock();
    job_posted_.Notify(job.workers - 1);
  }

  void Withdraw(const Job& job) {
    const Lock lock = mutex_.Lock();
    Job** link = &jobs_;
    while (*link != &job) link = &(*link)->next;
    *link = job.next;
  }

  void Grow(int wanted) noexcept {
    try {
      for (; threads_ < wanted; ++threads_) StartThread("foothill-pool", [this] { Serve(); });
    } catch (const std::exception&) {
      // The job gets done by the threads that there are.
    }
  }

  [[noreturn]] void Serve() {
    const DefaultFloatMode float_mode;
    Lock lock = mutex_.Lock();
    while (true) {
      Job* job = jobs_;
      while (job != nullptr && !job->WantsHelp()) job = job->next;
      if (job != nullptr) {
        Help(*job, lock);
      } else {
        AwaitPost(lock);
      }
    }
  }

  void Help(Job& job, Lock& lock) {
    const int worker = job.joined++;
    ++job.helpers;
    lock.unlock();
    job.Work(worker);
    lock.lock();
    if (--job.helpers == 0) helper_left_.NotifyAll();
  }

  void AwaitPost(Lock& lock) {
    const auto posted = [this, seen = posts_.load()] { return posts_ != seen; };
    lock.unlock();
    SpinUntil(posted);
    lock.lock();
    while (!posted()) job_posted_.Wait(lock);
  }

  static void AfterFork(void* owner) {
    auto& pool = *static_cast<Pool*>(owner);
    pool.jobs_ = nullptr;
    pool.threads_ = 0;
  }

  Condition job_posted_;
  Condition helper_left_;
  Job* jobs_ = nullptr;
  int threads_ = 0;
  alignas(64) std::atomic<uint64_t> posts_ = 0;  // On its own cache line, which spinning threads read.
  alignas(64) ForkSafeMutex mutex_{AfterFork, this};
};

}  // namespace

int PoolSize() {
  return Once([] { return GetKernelSettings().threads ? *GetKernelSettings().threads : UsableProcessors(); });
}

void RunTasks(int64_t tasks, int workers, TaskFunction function, const void* body) {
  Job job{function, body, tasks, static_cast<int>(std::min<int64_t>({workers, tasks, PoolSize()}))};
  Immortal<Pool>().Run(job);
}

}  // namespace foothill::cpu
