<?xml version="1.0" encoding="UTF-8"?>
<!-- PAK archives are in the shared database already. Other programs use these two extensions as well, so the
     weights are below the default of 50, and theirs win. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-quake-map">
    <comment>Quake map</comment>
    <icon name="temblor"/>
    <glob pattern="*.bsp" weight="40"/>
    <magic>
      <match type="string" offset="0" value="BSP2"/>
      <match type="string" offset="0" value="2PSB"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-quake-demo">
    <comment>Quake demo</comment>
    <icon name="temblor"/>
    <glob pattern="*.dem" weight="40"/>
  </mime-type>
</mime-info>
