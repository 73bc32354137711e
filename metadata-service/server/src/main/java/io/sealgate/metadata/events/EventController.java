package io.sealgate.metadata.events;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.events.Events.Event;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "events")
final class EventController {
  private final Events events;

  EventController(Events events) {
    this.events = events;
  }

  @GetMapping("/api/v1/events")
  @Allow(Who.USERS)
  @Operation(summary = "List integrity events, the most recently seen first")
  List<Event> listEvents(
      @RequestParam(required = false) @Nullable String volume,
      @RequestParam(defaultValue = "1000") int limit,
      Caller caller) {
    return events.newestFirst(volume, limit, caller);
  }
}
