package dev.kith.runtime;

/** How a job's owner watches it. */
public interface Monitor {
    /** Throws if the job should stop. Called often, from any of the job's threads, and never after it has ended. */
    void checkCancelled();

    /** Called on the thread that started the job, at each new phase and a few times a second. */
    void report(String phase, int percent);
}
