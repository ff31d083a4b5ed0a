// Lowers a plan's cost by large neighbourhood search (Li and others, 2021): a few agents that hinder each other are
// taken out, and put back one by one around all the rest. The change stays unless it costs more.
#pragma once

#include <mutex>

#include "agents/timetable.hpp"

namespace mazewalk {

using Walks = std::vector<std::shared_ptr<const Walk>>;

// The best plan so far, which threads share.
class SharedPlan {
public:
    explicit SharedPlan(std::vector<Walk> first) {
        for (Walk& walk : first) walks_.push_back(std::make_shared<const Walk>(std::move(walk)));
    }
    Walks copy() {
        const std::lock_guard held(lock_);
        return walks_;
    }

private:
    friend class Improver;
    std::mutex lock_;
    Walks walks_;
    Index version_ = 0;
};

// One thread's share of the work, on its own copy of the plan.
class Improver {
public:
    Improver(const Crowd& crowd, SharedPlan& plan, Word seed, Watch& watch);

    // Or until no agent is late. If it is stopped, it is spoiled; but the plan is not.
    void run(double seconds, Watch& watch);

private:
    enum Choice { kBlockers, kBystanders, kAnyone, kChoices };
    static constexpr int kSizes = 5;  // of a group: 1, 2, 4 and so on
    struct Method {
        double gain = 1, work = 1000;  // of late
    };

    Time delay(Agent agent, const Walk& walk) const {
        return Time(walk.size()) - 1 - crowd_.steps(agent, crowd_.starts[agent]);
    }
    void adopt(Agent agent, std::shared_ptr<const Walk> walk);
    void catch_up();
    Agent late_agent();
    int pick_method();
    void join(Agent agent, std::size_t size);
    void join_blockers(Agent agent, std::size_t size);
    void join_bystanders(Agent agent, std::size_t size);
    template <class Plan>
    bool replan(Plan plan);
    void publish();

    const Crowd& crowd_;
    SharedPlan& plan_;
    Dice dice_;
    Timetable timetable_;
    Walks walks_;
    std::vector<Time> delays_;
    Index total_delay_ = 0, version_ = -1;
    std::vector<Agent> group_;
    Method methods_[kChoices * kSizes];
};

}  // namespace mazewalk
