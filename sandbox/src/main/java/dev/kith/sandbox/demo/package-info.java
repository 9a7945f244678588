/** The main job, run over Bolt and explained on the console. */
@NullMarked
package dev.kith.sandbox.demo;

import org.jspecify.annotations.NullMarked;
