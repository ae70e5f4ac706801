name: Plan a release
steps:
  - In the settings of Website relaunch, go to the versions
  - action: Add a version "Spring release" that is due on {{today+30}}
    expected: It is listed with the other versions, as open
  - action: Open the roadmap
    expected: Spring release is on it and has no issues yet
