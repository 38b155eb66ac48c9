#include "cpu/device/runners.h"

#include <algorithm>
#include <list>
#include <utility>

#include "cpu/device/thread_pool.h"
#include "runtime/once.h"
#include "runtime/threads.h"

namespace foothill::cpu {
namespace {

using Job = std::function<void()>;

// Starting a thread costs more than waking one, so a few stay for a while after their job.
class Runners {
 public:
  void Start(Job job) {
    Lock lock = mutex_.Lock();
    if (jobs_.size() < parked_) {
      jobs_.push_back(std::move(job));
      lock.unlock();
      return job_arrived_.Notify(1);
    }
    lock.unlock();
    StartThread("foothill-stream", [this, next = std::move(job)]() mutable {
      for (; next; next = AwaitJob()) std::exchange(next, nullptr)();
    });
  }

 private:
  // Null if the thread is to end.
  Job AwaitJob() {
    const Deadline deadline = Clock::now() + std::chrono::seconds(1);
    Lock lock = mutex_.Lock();
    if (parked_ >= most_parked_ + jobs_.size()) return nullptr;
    ++parked_;
    while (jobs_.empty() && job_arrived_.Wait(lock, deadline)) {
    }
    --parked_;
    if (jobs_.empty()) return nullptr;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  // The parent's jobs are kept: destroying them could need a lock.
  static void AfterFork(void* owner) {
    auto& runners = *static_cast<Runners*>(owner);
    runners.parents_jobs_.splice(runners.parents_jobs_.end(), runners.jobs_);
    runners.parked_ = 0;
  }

  const size_t most_parked_ = std::max(PoolSize(), 8);
  Condition job_arrived_;
  std::list<Job> jobs_;  // No more than there are parked threads.
  std::list<Job> parents_jobs_;
  size_t parked_ = 0;
  ForkSafeMutex mutex_{AfterFork, this};
};

}  // namespace

void StartRunner(std::function<void()> job) { Immortal<Runners>().Start(std::move(job)); }

}  // namespace foothill::cpu
