<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-celestia-cms">
    <comment>Celestia CMS model</comment>
    <sub-class-of type="text/plain"/>
    <icon name="starwright"/>
    <glob pattern="*.cms"/>
    <magic><match type="string" offset="0:512" value="SphereDisplacementMesh"/></magic>
  </mime-type>
</mime-info>
