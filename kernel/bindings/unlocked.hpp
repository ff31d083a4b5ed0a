// Runs a search without the interpreter's lock.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

#include "core/watch.hpp"

namespace mazewalk {

// While Python exits, it ends a daemon thread that asks for the lock, by unwinding that thread's stack. C++ would
// abort the process, or free Python's objects without the lock. So the thread sleeps until the process is gone.
template <class Call>
auto sleeping_if_ended(Call call) {
    struct Guard {
        bool returned = false;
        ~Guard() {
            while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    } guard;
    const auto result = call();
    guard.returned = true;
    return result;
}

class Unlocked {
public:
    explicit Unlocked(nanobind::handle listener) : listener_(listener), thread_(PyEval_SaveThread()) {}
    Unlocked(const Unlocked&) = delete;
    ~Unlocked() {
        if (thread_) lock();
    }

    // Raises Ctrl-C, and whatever the listener raises. The lock is then kept.
    static void report(void* context, Index cells) {
        Unlocked& self = *static_cast<Unlocked*>(context);
        self.lock();
        if (!sleeping_if_ended([&] { return PyErr_CheckSignals() == 0 && self.tell_listener(cells); })) {
            throw nanobind::python_error();
        }
        self.thread_ = PyEval_SaveThread();
    }

private:
    void lock() {
        sleeping_if_ended([this] { return PyEval_RestoreThread(thread_), true; });
        thread_ = nullptr;
    }

    bool tell_listener(Index cells) const {
        if (listener_.is_none()) return true;
        PyObject* result = PyObject_CallFunction(listener_.ptr(), "L", static_cast<long long>(cells));
        Py_XDECREF(result);
        return result != nullptr;
    }

    nanobind::handle listener_;
    PyThreadState* thread_;
};

// Returns `work(watch)`. `listener` is None, or is called now and then with the number of cells searched.
template <class Work>
auto unlocked(nanobind::handle listener, Work work) {
    Unlocked scope(listener);
    Watch watch(Unlocked::report, &scope);
    return work(watch);
}

}  // namespace mazewalk
