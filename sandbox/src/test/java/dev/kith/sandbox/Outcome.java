package dev.kith.sandbox;

/** What a command printed and how it ended. */
record Outcome(int status, String out, String err) {
    static Outcome of(String... args) {
        return new Console().run(new Sandbox(), args);
    }
}
