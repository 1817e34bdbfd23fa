# Kept by the first release of the workbench.
name: Crypt
system: becmi
trials: 800
rules: ../house.yaml # our table's
library: folk.yaml
sides:
  party:
    - &knight
      name: Knight # the leader
      from: veteran
      abilities: { str: 16 }
    - { <<: *knight, name: Squire, level: 1 }
  ghouls:
    - { name: Ghoul, from: ghoul, count: 3 } # as rolled
