#include "runtime/callbacks.h"

#include <pthread.h>

#include <list>
#include <map>

#include "runtime/once.h"

namespace foothill {
namespace {

uint64_t ThisThread() { return pthread_self(); }

struct Subscription {
  uint64_t thread;
  int device;
  int64_t unfinished_blocking = 0;
  bool ended = false;
  bool thread_ended = false;  // A later thread with the same id takes its place by asking for a callback.

  bool IsServed() const { return !ended && !thread_ended; }
};

struct Callback {
  enum class Stage { kWaiting, kRunning, kDone, kDropped };

  std::shared_ptr<Subscription> subscription;
  std::function<void()> function;
  bool blocks;
  Stage stage = Stage::kWaiting;
};

// What has been handed to one thread.
struct Inbox {
  std::list<std::shared_ptr<Callback>> callbacks;
  bool is_read = false;  // The thread has asked for a callback, and has not ended.
};

class Exchange {
 public:
  void Subscribe(uint64_t thread, Stream& stream) {
    const auto lock = mutex_.Lock();
    if (const auto found = Find(stream))
      Fail(ACL_ERROR_RT_STREAM_SUBSCRIBE, "{} has thread {} already", stream.name, found->thread);
    for (const auto& [number, other] : subscriptions_) {
      if (other->thread == thread && other->device != stream.device && !other->ended) {
        Fail(ACL_ERROR_RT_THREAD_SUBSCRIBE, "thread {} serves device {}, but {} is on device {}", thread,
             other->device, stream.name, stream.device);
      }
    }
    subscriptions_.insert_or_assign(stream.number,
                                    std::make_shared<Subscription>(Subscription{thread, stream.device}));
    stream.had_subscriber = true;
  }

  // With a thread, it must be the stream's.
  void End(const Stream& stream, std::optional<uint64_t> thread) {
    const auto lock = mutex_.Lock();
    const auto subscription = thread ? Require(stream) : Find(stream);
    if (thread && subscription->thread != *thread)
      Fail(ACL_ERROR_RT_THREAD_SUBSCRIBE, "{} has thread {}, not {}", stream.name, subscription->thread,
           *thread);
    subscriptions_.erase(stream.number);
    if (!subscription) return;
    subscription->ended = true;
    Tidy(subscription->thread);
    changed_.NotifyAll();
  }

  void Queue(const Stream& stream, std::function<void()> function, bool blocks) {
    Lock lock = mutex_.Lock();
    const auto subscription = Require(stream);
    lock.unlock();
    const auto count = [&](int change) {
      const auto counting = mutex_.Lock();
      if (blocks) subscription->unfinished_blocking += change;
    };
    const auto deliver = [this, subscription, blocks](const std::function<void()>& observed) {
      Deliver(std::make_shared<Callback>(Callback{subscription, observed, blocks}));
    };
    count(1);
    try {
      stream.Submit(HostCall{std::move(function), blocks, deliver});
    } catch (...) {
      count(-1);
      throw;
    }
  }

  bool RunNext(Deadline deadline) {
    const std::shared_ptr<Callback> callback = Take(deadline);
    if (!callback) return false;
    try {
      HostCall{std::move(callback->function)}.Run();
    } catch (...) {
      Finish(*callback);
      throw;
    }
    Finish(*callback);
    return true;
  }

  bool NeedsThisThread(const Stream& stream) {
    const auto lock = mutex_.Lock();
    const auto subscription = Find(stream);
    return subscription && subscription->thread == ThisThread() && subscription->unfinished_blocking > 0;
  }

 private:
  std::shared_ptr<Subscription> Find(const Stream& stream) const {
    const auto found = subscriptions_.find(stream.number);
    return found != subscriptions_.end() && !found->second->ended ? found->second : nullptr;
  }

  std::shared_ptr<Subscription> Require(const Stream& stream) const {
    auto subscription = Find(stream);
    if (!subscription) {
      Fail(ACL_ERROR_RT_STREAM_NO_CB_REG,
           "{} has no thread for its callbacks; aclrtSubscribeReport gives it one", stream.name);
    }
    return subscription;
  }

  // On the stream's thread. An inbox is bounded as a stream is.
  void Deliver(const std::shared_ptr<Callback>& callback) {
    Subscription& subscription = *callback->subscription;
    Lock lock = mutex_.Lock();
    while (subscription.IsServed() && inboxes_[subscription.thread].callbacks.size() >= kQueueDepth)
      changed_.Wait(lock);
    if (subscription.IsServed()) {
      inboxes_[subscription.thread].callbacks.push_back(callback);
      changed_.NotifyAll();
      if (!callback->blocks) return;
    }
    while (callback->stage != Callback::Stage::kDone) {
      if (callback->stage == Callback::Stage::kDropped ||
          (!subscription.IsServed() && callback->stage == Callback::Stage::kWaiting)) {
        if (callback->blocks) --subscription.unfinished_blocking;
        Fail(ACL_ERROR_RT_STREAM_NO_CB_REG,
             "aclrtLaunchCallback: a callback never ran, because the stream lost its thread first");
      }
      changed_.Wait(lock);
    }
  }

  std::shared_ptr<Callback> Take(Deadline deadline) {
    Lock lock = mutex_.Lock();
    Inbox& inbox = inboxes_[ThisThread()];
    if (!inbox.is_read) {
      if (pthread_setspecific(thread_ends_, this) != 0) throw std::bad_alloc();
      NoteThisThread(/*ended=*/false);
    }
    inbox.is_read = true;
    while (inbox.callbacks.empty()) {
      if (!changed_.Wait(lock, deadline)) return nullptr;
    }
    auto callback = std::move(inbox.callbacks.front());
    inbox.callbacks.pop_front();
    callback->stage = Callback::Stage::kRunning;
    return callback;
  }

  void Finish(Callback& callback) {
    const auto lock = mutex_.Lock();
    callback.stage = Callback::Stage::kDone;
    if (callback.blocks) --callback.subscription->unfinished_blocking;
    changed_.NotifyAll();
  }

  // A thread that still reads its inbox gets what it was handed. A later thread with the same id must not.
  void Tidy(uint64_t thread) {
    const auto inbox = inboxes_.find(thread);
    if (inbox == inboxes_.end()) return;
    auto& [callbacks, is_read] = inbox->second;
    callbacks.remove_if([keeps = is_read](const auto& callback) {
      const bool drops = !callback->subscription->IsServed() && (callback->blocks || !keeps);
      if (drops) callback->stage = Callback::Stage::kDropped;
      return drops;
    });
    if (!is_read && callbacks.empty()) inboxes_.erase(inbox);
  }

  void NoteThisThread(bool ended) {
    for (const auto& [stream, subscription] : subscriptions_) {
      if (subscription->thread == ThisThread()) subscription->thread_ended = ended;
    }
  }

  static void ThreadEnds(void* owner) {
    auto& exchange = *static_cast<Exchange*>(owner);
    const auto lock = exchange.mutex_.Lock();
    exchange.inboxes_.at(ThisThread()).is_read = false;
    exchange.NoteThisThread(/*ended=*/true);
    exchange.Tidy(ThisThread());
    exchange.changed_.NotifyAll();
  }

  static pthread_key_t CreateKey() {
    pthread_key_t key = {};
    if (pthread_key_create(&key, ThreadEnds) != 0) throw std::bad_alloc();
    return key;
  }

  // Only the thread that forked has come along, and the parent runs the callbacks that were queued.
  static void AfterFork(void* owner) {
    auto& exchange = *static_cast<Exchange*>(owner);
    for (auto& [stream, subscription] : exchange.subscriptions_) {
      subscription->ended |= subscription->thread != ThisThread();
      subscription->unfinished_blocking = 0;
    }
    for (auto& [thread, inbox] : exchange.inboxes_) {
      inbox.callbacks.clear();
      inbox.is_read &= thread == ThisThread();
    }
  }

  Condition changed_;
  std::map<uint64_t, std::shared_ptr<Subscription>> subscriptions_;  // By the stream's number.
  std::map<uint64_t, Inbox> inboxes_;
  pthread_key_t thread_ends_ = CreateKey();
  ForkSafeMutex mutex_{AfterFork, this};
};

}  // namespace

void Subscribe(uint64_t thread, Stream& stream) { Immortal<Exchange>().Subscribe(thread, stream); }
void Unsubscribe(uint64_t thread, const Stream& stream) { Immortal<Exchange>().End(stream, thread); }

void EndSubscriptionOf(const Stream& stream) {
  if (stream.had_subscriber) Immortal<Exchange>().End(stream, std::nullopt);
}

void QueueCallback(const Stream& stream, std::function<void()> function, bool blocks) {
  Immortal<Exchange>().Queue(stream, std::move(function), blocks);
}

bool RunNextCallback(Deadline deadline) { return Immortal<Exchange>().RunNext(deadline); }
bool NeedsThisThread(const Stream& stream) { return Immortal<Exchange>().NeedsThisThread(stream); }

}  // namespace foothill
