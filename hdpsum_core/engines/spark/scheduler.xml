<?xml version="1.0"?>
<!-- Jobs share the cores evenly, so that a large topic's next step does not queue behind all the small topics. -->
<allocations>
  <pool name="default">
    <schedulingMode>FAIR</schedulingMode>
  </pool>
</allocations>
